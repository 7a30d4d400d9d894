package dev.clove.bench;

import static dev.clove.bench.NativeLibrary.VARIADIC;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.clove.formats.HostArray;
import dev.clove.imaging.Region;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** GEGL's library in this process, and its program for whole runs. */
record Gegl(NativeLibrary gegl) implements ImagePeer {
  static Optional<ImagePeer> find() {
    return NativeLibrary.find("libgegl-0.4.so.0", "libgegl-0.4.0.dylib", "libgegl-0.4-0.dll")
        .map(
            gegl -> {
              gegl.run("gegl_init", NULL, NULL);
              return new Gegl(gegl);
            });
  }

  @Override
  public String name() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment parts = arena.allocate(JAVA_INT, 3);
      gegl.run("gegl_get_version", parts, parts.asSlice(4), parts.asSlice(8));
      int[] version = parts.toArray(JAVA_INT);
      return "GEGL " + version[0] + "." + version[1] + "." + version[2];
    }
  }

  /** The input is in GEGL's own tiles before the clock starts. Each run has a new graph. */
  @Override
  public Duration warm(
      ImageCase job,
      HostArray input,
      Region region,
      HostArray output,
      Function<Runnable, Duration> stopwatch) {
    int side = (int) input.shape()[0];
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment format = gegl.pointer("babl_format", "RGBA float");
      MemorySegment whole = arena.allocateFrom(JAVA_INT, 0, 0, side, side);
      MemorySegment wanted =
          arena.allocateFrom(JAVA_INT, region.x(), region.y(), region.width(), region.height());
      MemorySegment error = arena.allocate(ADDRESS);
      MemorySegment buffer = gegl.pointer("gegl_buffer_new", whole, format);
      gegl.run("gegl_buffer_set", buffer, whole, 0, format, input.data(), 0);
      try {
        return stopwatch.apply(
            () -> {
              MemorySegment graph = gegl.pointer("gegl_node_new");
              MemorySegment first =
                  gegl.pointer(
                      "gegl_node_new_child",
                      graph,
                      "operation",
                      VARIADIC,
                      "gegl:buffer-source",
                      "buffer",
                      buffer,
                      NULL);
              MemorySegment last = gegl.pointer("gegl_node_create_child", graph, "gegl:nop");
              gegl.run("gegl_node_link", first, last);
              gegl.run(
                  "gegl_create_chain", job.chainOfGegl(side), first, last, 0.0, side, NULL, error);
              if (!error.get(ADDRESS, 0).equals(NULL)) {
                throw new IllegalStateException("GEGL refuses " + job.chainOfGegl(side));
              }
              gegl.run("gegl_node_blit", last, 1.0, wanted, format, output.data(), 0, 0);
              gegl.run("g_object_unref", graph);
            });
      } finally {
        gegl.run("g_object_unref", buffer);
      }
    }
  }

  @Override
  public void convert(ImageCase job, int side, Region region, Path input, Path output)
      throws IOException {
    Programs.convert(List.of("gegl"), input, output, job.chainOfGegl(side));
  }
}
