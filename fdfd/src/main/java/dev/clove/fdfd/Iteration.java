package dev.clove.fdfd;

import dev.clove.Buffer;
import dev.clove.CommandQueue;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.fdfd.Scalars.Halt;
import dev.clove.fdfd.Scalars.Place;
import dev.clove.fdfd.Scalars.Stage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/**
 * Keeps a device busy with the recurrence. Iterations are queued in batches, each followed by a
 * copy of the state, which the host reads while the next batch runs. The device halts by itself, so
 * the result does not depend on how the batches fell.
 */
final class Iteration {
  private static final long BATCH_NANOS = 15_000_000;

  private final Operator operator;
  private final CommandQueue queue;
  private final Kernel conclude;
  private final Range oneGroup;
  private final Buffer state;
  private final List<Buffer> copies;
  private final List<Double> millis = new ArrayList<>();
  private int batch = 1;

  Iteration(Workspace workspace, Operator operator) {
    this.operator = operator;
    queue = workspace.queue();
    conclude = operator.program().kernel("conclude");
    oneGroup = Range.of(workspace.target().group()).withLocal(workspace.target().group());
    state = workspace.state();
    copies =
        List.of(
            workspace.doubles("even copy", Scalars.LENGTH),
            workspace.doubles("odd copy", Scalars.LENGTH));
    clear(operator.vectors().x());
    operator.vectors().shadow().all().forEach(this::clear);
  }

  /** Sets r = b − Ax, and returns ρ and the norm. */
  Scalars measure(LongFunction<Complex> b) {
    operator.write(operator.vectors().main().r(), b);
    return subtract(1);
  }

  /** Returns ρ and the norm, leaving r as it is. */
  Scalars measureAgain() {
    return subtract(0);
  }

  /**
   * Iterates from a new direction until the device halts, the limit is reached or the watcher
   * declines. The watcher sees every batch. Afterwards x is up to date.
   */
  Scalars run(Scalars start, int limit, Predicate<Scalars> watcher) {
    for (Vectors.Side side : operator.vectors().sides()) {
      clear(side.p());
      clear(side.spare());
    }
    state.write(start.values());
    Deque<Buffer> running = new ArrayDeque<>();
    Scalars last = start;
    int queued = start.iteration();
    int batches = 0;
    boolean wanted = true;
    long time = System.nanoTime();
    do {
      while (wanted && queued < limit && running.size() < copies.size()) {
        for (int count = Math.min(batch, limit - queued); count > 0; count--) {
          step(queued++);
        }
        running.add(copies.get(batches++ % copies.size()));
        queue.copy(state, running.getLast());
      }
      Scalars seen = new Scalars(running.remove().toDoubleArray());
      long now = System.nanoTime();
      pace(seen.iteration() - last.iteration(), now - time);
      time = now;
      last = seen;
      wanted &= watcher.test(seen) && seen.halt() == Halt.RUNNING;
    } while (!running.isEmpty() || (wanted && queued < limit));
    state.write(Scalars.zeros().with(Place.ALPHA, last.complex(Place.ALPHA)).values());
    operator.direct(last.iteration());
    return last;
  }

  /** The median over the later half of the batches, by when the kernels have been compiled. */
  double millisPerIteration() {
    List<Double> later = millis.stream().skip(millis.size() / 2).sorted().toList();
    return later.isEmpty() ? Double.NaN : later.get(later.size() / 2);
  }

  private void step(int iteration) {
    conclude(operator.direct(iteration), Stage.PIVOT);
    conclude(operator.advance(iteration), Stage.RESIDUAL);
  }

  private void pace(int iterations, long nanos) {
    if (iterations > 0) {
      millis.add(nanos / 1e6 / iterations);
      long fitting = BATCH_NANOS * iterations / Math.max(1, nanos);
      batch = Math.clamp(fitting, 1, Math.min(2 * batch, Scalars.HISTORY_LENGTH));
    }
  }

  private Scalars subtract(double alpha) {
    state.write(Scalars.zeros().with(Place.ALPHA, alpha).values());
    conclude(operator.subtractProduct(), Stage.MEASUREMENT);
    queue.finish();
    return new Scalars(state.toDoubleArray());
  }

  private void conclude(Operator.Sums sums, Stage stage) {
    queue.launch(conclude, oneGroup, state, sums.partials(), sums.count(), stage.ordinal());
  }

  private void clear(Buffer vector) {
    queue.fill(vector, 0.0);
  }
}
