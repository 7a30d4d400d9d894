package dev.clove.fdfd;

import dev.clove.Buffer;
import dev.clove.Program;
import dev.clove.formats.HostArray;
import java.lang.foreign.Arena;
import java.util.function.LongFunction;

/** A matrix A on a device, as the iteration sees it. {@code krylov.cl} names the steps. */
sealed interface Operator permits YeeOperator, SparseOperator {
  /** The partial sums that a step leaves, three doubles each. */
  record Sums(Buffer partials, int count) {}

  Vectors vectors();

  /** The program that includes {@code krylov.cl}. */
  Program program();

  /** Roughly, the largest factor by which A lengthens a vector. */
  double norm();

  /** Fills a vector, given the value at each flat index of its host array. */
  void write(Buffer vector, LongFunction<Complex> values);

  HostArray read(Buffer vector, Arena arena);

  /** Queues x += αp and p = r + βp, for the iteration of this number, and sums p̃ᵀAp. */
  Sums direct(int iteration);

  /** Queues r −= αAp, and sums r̃ᵀr and ‖r‖². */
  Sums advance(int iteration);

  /** Queues r −= αAx on the main side alone, and sums likewise. */
  Sums subtractProduct();
}
