package dev.clove.bench;

import static dev.clove.bench.NativeLibrary.VARIADIC;
import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.clove.formats.HostArray;
import dev.clove.imaging.Region;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The jobs as libvips pipelines, called in this process, with its cache of results off. */
record Libvips(NativeLibrary vips) implements ImagePeer {
  private static final int FORMAT_FLOAT = 6;
  private static final int PRECISION_FLOAT = 1;
  private static final int ACCESS_SEQUENTIAL = 1;

  /** Ends a Gaussian at 3.3 standard deviations, so that it has as many taps as ours. */
  private static final double LEAST_AMPLITUDE = 0.004;

  static Optional<ImagePeer> find() {
    return NativeLibrary.find("libvips.so.42", "libvips.42.dylib", "libvips-42.dll")
        .filter(vips -> vips.integer("vips_init", "clove") == 0)
        .map(
            vips -> {
              vips.run("vips_cache_set_max", 0);
              return new Libvips(vips);
            });
  }

  @Override
  public String name() {
    return "libvips " + vips.integer("vips_version", 0) + "." + vips.integer("vips_version", 1);
  }

  @Override
  public Duration warm(
      ImageCase job,
      HostArray input,
      Region region,
      HostArray output,
      Function<Runnable, Duration> stopwatch) {
    int side = (int) input.shape()[0];
    return stopwatch.apply(
        () -> {
          try (var pipeline = new Pipeline()) {
            MemorySegment result = pipeline.of(job, pipeline.wrap(input), side, region);
            check(vips.integer("vips_image_write", result, pipeline.wrap(output)) == 0);
          }
        });
  }

  /** Its command line would take a process and a file for each step, so this too stays here. */
  @Override
  public void convert(ImageCase job, int side, Region region, Path input, Path output) {
    try (var pipeline = new Pipeline()) {
      MemorySegment file =
          pipeline.make(
              "vips_image_new_from_file",
              input.toString(),
              VARIADIC,
              "access",
              ACCESS_SEQUENTIAL,
              NULL);
      MemorySegment result = pipeline.of(job, file, side, region);
      check(vips.integer("vips_tiffsave", result, output.toString(), VARIADIC, NULL) == 0);
    }
  }

  private void check(boolean succeeded) {
    if (!succeeded) {
      throw new IllegalStateException("libvips: " + vips.text("vips_error_buffer").strip());
    }
  }

  /** Owns the images of one run. */
  private final class Pipeline implements AutoCloseable {
    private final Arena arena = Arena.ofConfined();
    private final List<MemorySegment> images = new ArrayList<>();

    MemorySegment of(ImageCase job, MemorySegment image, int side, Region region) {
      return switch (job) {
        case ImageCase.Gaussian(int sigma) -> blur(image, sigma);
        case ImageCase.Maximum(int radius) -> {
          MemorySegment down = step("vips_rank", image, 1, 2 * radius + 1, 2 * radius, VARIADIC);
          yield step("vips_rank", down, 2 * radius + 1, 1, 2 * radius, VARIADIC);
        }
        case ImageCase.Shrink(boolean unsharp) -> {
          MemorySegment small = shrink(image, side, region);
          yield unsharp ? unsharp(small) : sharpen(small);
        }
      };
    }

    private MemorySegment blur(MemorySegment image, double sigma) {
      return unpremultiply(
          step(
              "vips_gaussblur",
              premultiply(image),
              sigma,
              VARIADIC,
              "min_ampl",
              LEAST_AMPLITUDE,
              "precision",
              PRECISION_FLOAT));
    }

    /** By bilinear interpolation, which is the cheapest of its ways that interpolate. */
    private MemorySegment shrink(MemorySegment image, int side, Region region) {
      int border = ImageCase.Shrink.border(side);
      int kept = side - 2 * border;
      double ratio = ImageCase.Shrink.RATIO;
      MemorySegment cropped = step("vips_crop", image, border, border, kept, kept, VARIADIC);
      MemorySegment area =
          vips.pointer("vips_array_int_newv", 4, VARIADIC, 0, 0, region.width(), region.height());
      // It samples at the corners of pixels, and the others at their centres.
      double offset = (ratio - 1) / 2;
      MemorySegment small =
          step(
              "vips_affine",
              premultiply(cropped),
              ratio,
              0.0,
              0.0,
              ratio,
              VARIADIC,
              "odx",
              offset,
              "ody",
              offset,
              "oarea",
              area,
              "premultiplied",
              1);
      vips.run("vips_area_unref", area);
      return unpremultiply(small);
    }

    private MemorySegment sharpen(MemorySegment image) {
      double side = -1.0 / 8;
      MemorySegment weights =
          arena.allocateFrom(JAVA_DOUBLE, side, side, side, side, 2, side, side, side, side);
      MemorySegment matrix = make("vips_image_new_matrix_from_array", 3, 3, weights, 9);
      return step("vips_conv", image, matrix, VARIADIC, "precision", PRECISION_FLOAT);
    }

    private MemorySegment unsharp(MemorySegment image) {
      MemorySegment doubled = step("vips_linear1", image, 2.0, 0.0, VARIADIC);
      MemorySegment out = arena.allocate(ADDRESS);
      check(vips.integer("vips_subtract", doubled, blur(image, 1), out, VARIADIC, NULL) == 0);
      return own(out.get(ADDRESS, 0));
    }

    private MemorySegment premultiply(MemorySegment image) {
      return step("vips_premultiply", image, VARIADIC, "max_alpha", 1.0);
    }

    private MemorySegment unpremultiply(MemorySegment image) {
      return step("vips_unpremultiply", image, VARIADIC, "max_alpha", 1.0);
    }

    MemorySegment wrap(HostArray pixels) {
      long[] shape = pixels.shape();
      MemorySegment data = pixels.data();
      return make(
          "vips_image_new_from_memory",
          data,
          data.byteSize(),
          (int) shape[1],
          (int) shape[0],
          4,
          FORMAT_FLOAT);
    }

    /** Calls {@code int function(in, &out, arguments..., NULL)}. */
    private MemorySegment step(String function, MemorySegment in, Object... arguments) {
      MemorySegment out = arena.allocate(ADDRESS);
      List<Object> all = new ArrayList<>(List.of(in, out));
      Collections.addAll(all, arguments);
      all.add(NULL);
      check(vips.integer(function, all.toArray()) == 0);
      return own(out.get(ADDRESS, 0));
    }

    MemorySegment make(String function, Object... arguments) {
      return own(vips.pointer(function, arguments));
    }

    private MemorySegment own(MemorySegment image) {
      check(!image.equals(NULL));
      images.add(image);
      return image;
    }

    @Override
    public void close() {
      images.reversed().forEach(image -> vips.run("g_object_unref", image));
      arena.close();
    }
  }
}
