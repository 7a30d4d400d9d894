package dev.clove.bench;

import dev.clove.formats.HostArray;
import dev.clove.imaging.Region;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;

/** Another library that does the imaging suite's jobs, on as many threads as it likes. */
interface ImagePeer {
  /** With its version. */
  String name();

  /**
   * Times a job from memory to memory, both of linear float RGBA.
   *
   * @param output takes {@code region} of the result
   */
  Duration warm(
      ImageCase job,
      HostArray input,
      Region region,
      HostArray output,
      Function<Runnable, Duration> stopwatch);

  /** Does a job once, from one file to another. */
  void convert(ImageCase job, int side, Region region, Path input, Path output) throws IOException;
}
