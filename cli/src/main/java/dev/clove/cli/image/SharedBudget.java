package dev.clove.cli.image;

import dev.clove.imaging.Graph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * One memory budget for pictures that are made at once. Each waits its turn for a share that could
 * hold it whole, as a JPEG must be held, so a large one runs alone. So does the first, since until
 * the kernels are compiled more threads only take time from the compiler.
 */
final class SharedBudget {
  /** A decoded picture, its upright copy, and the rows that are in use. */
  private static final int BYTES_A_PIXEL = 8;

  interface Job {
    void within(long bytes) throws IOException;
  }

  private final int megabytes;
  private final int leastShare;
  private final Semaphore free;
  private final AtomicBoolean first = new AtomicBoolean(true);

  SharedBudget(int megabytes, int jobs) {
    this.megabytes = megabytes;
    leastShare = megabytes / jobs;
    free = new Semaphore(megabytes, true);
  }

  void run(Graph graph, Job job) throws IOException {
    double pixels = (double) graph.bounds().area();
    for (Path file : graph.files()) {
      pixels += (double) Graph.load(file).bounds().area();
    }
    int share = Math.clamp((long) (pixels * BYTES_A_PIXEL) >> 20, leastShare, megabytes);
    int held = first.getAndSet(false) ? megabytes : share;
    free.acquireUninterruptibly(held);
    try {
      job.within((long) share << 20);
    } finally {
      free.release(held);
    }
  }
}
