package dev.clove.bench;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Program;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import java.time.Duration;
import java.util.List;

/** Times the ways to copy one buffer to another. */
record Copies(Program program, Buffer source, Buffer target, Duration patience) {
  /** The best copy kernel, and the device's own copy, of a multiple of 512 words. */
  static List<Throughput> measure(Device device, long words, Duration patience) {
    try (Buffer source = device.buffer(Scalar.UINT, words);
        Buffer target = device.buffer(Scalar.UINT, words)) {
      Program program = device.compile(Source.resource(Copies.class, "copy.cl"));
      program.kernel("number").launch(Range.of(words), source);
      var copies = new Copies(program, source, target, patience);
      Throughput narrow = copies.kernel(1);
      Throughput wide = copies.kernel(4);
      boolean narrowCounts =
          !narrow.correct() || (wide.correct() && narrow.time().compareTo(wide.time()) < 0);
      return List.of(
          narrowCounts ? narrow : wide, copies.time("device's copy", () -> source.copyTo(target)));
    }
  }

  private Throughput kernel(int width) {
    Kernel kernel = program.kernel("copy" + width);
    Range range = Range.of(source.length() / width);
    return time("copy kernel", () -> kernel.launch(range, target, source));
  }

  private Throughput time(String name, Runnable copy) {
    target.fill(0);
    Duration time = Stopwatch.queued(copy, source.device(), patience);
    try (Buffer wrong = source.device().buffer(Scalar.UINT, 1)) {
      program.kernel("count_wrong").launch(Range.of(target.length()), wrong, target);
      return new Throughput(
          name, time, source.length(), 2 * Integer.BYTES, wrong.toIntArray()[0] == 0);
    }
  }
}
