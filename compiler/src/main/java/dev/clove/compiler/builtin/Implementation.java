package dev.clove.compiler.builtin;

import dev.clove.compiler.ir.Op;

/** How an {@link Overload} is computed. */
public sealed interface Implementation {
  /** By one operation of the IR. */
  record Operation(Op op) implements Implementation {}

  /** By an atomic operation in the address space of the first argument. */
  record Atomic(Op.Atomic.Update update) implements Implementation {}

  /** By converting the argument to the result's type, by value or by its bits. */
  record Cast(boolean keepsBits) implements Implementation {}

  /** By a library function whose types are generic. */
  record Generic(String file, String function, Bindings bindings) implements Implementation {}

  /** By an overload at other types, to which the arguments are converted, and the result back. */
  record Through(Overload other) implements Implementation {}

  /** By a scalar library function, for each component. */
  record Each(String file, String function, boolean isDouble) implements Implementation {}
}
