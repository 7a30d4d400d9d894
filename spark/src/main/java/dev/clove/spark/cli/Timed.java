package dev.clove.spark.cli;

import dev.clove.cli.shell.Timings;
import java.io.IOException;

/** One way to run a benchmark, and whether its result equals that of the first way. */
record Timed(String way, double millis, boolean same) {
  interface Work {
    void run() throws IOException;
  }

  static double best(int runs, Work work) throws IOException {
    double best = Double.POSITIVE_INFINITY;
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      work.run();
      best = Math.min(best, Timings.since(start));
    }
    return best;
  }
}
