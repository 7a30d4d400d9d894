package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.clove.Sampler.Addressing;
import dev.clove.Sampler.Filter;
import dev.clove.TestDevices.Target;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of image, with every sampler and without one. */
final class ImageSamplingTest {
  private static final int POINTS = 203;
  private static final ImageFormat FORMAT = ImageFormat.RGBA_FLOAT;

  private static final List<ImageShape> SHAPES =
      List.of(
          ImageShape.of(7),
          ImageShape.of(7).array(3),
          ImageShape.of(7, 5),
          ImageShape.of(7, 5).array(3),
          ImageShape.of(7, 5, 3));

  private static final String SOURCE =
      """
      #pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
      #define I get_global_id(0)

      #if SAMPLED
      kernel void at_reals(IMAGE in, sampler_t sampler, global float4 *at, global float4 *out) {
        out[I] = read_imagef(in, sampler, at[I].AXES);
      }

      kernel void at_integers(IMAGE in, sampler_t sampler, global float4 *at, global float4 *out) {
        out[I] = read_imagef(in, sampler, convert_int4(at[I]).AXES);
      }
      #endif

      kernel void negate(read_only IMAGE in, write_only IMAGE out) {
        int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
        write_imagef(out, at.AXES, -read_imagef(in, at.AXES));
      }
      """;

  @ParameterizedTest
  @MethodSource(TestDevices.ALL)
  @Tag("slow")
  void samplersFollowTheSpecification(Target target) {
    SoftAssertions softly = new SoftAssertions();
    try (Device device = target.open()) {
      for (ImageShape shape : SHAPES) {
        ImageReference source = random(shape);
        Program program = compile(device, source);
        Image image = device.image(FORMAT, shape, MemorySegment.ofArray(source.bytes()));
        for (Sampler sampler : samplers()) {
          if (target == Target.POCL && shape.layers() > 1 && sampler.normalised()) {
            continue; // PoCL 3.1 scales the layer too, which the specification forbids.
          }
          softly.check(() -> check(program.kernel("at_reals"), image, source, sampler));
          if (!sampler.normalised() && sampler.filter() == Filter.NEAREST) {
            softly.check(() -> check(program.kernel("at_integers"), image, source, sampler));
          }
        }
      }
    }
    softly.assertAll();
  }

  @ParameterizedTest
  @MethodSource(TestDevices.ALL)
  void everyKindIsReadAndWrittenWithoutSampler(Target target) {
    List<ImageShape> shapes = new ArrayList<>(SHAPES);
    shapes.add(new ImageShape(ImageShape.Kind.IMAGE_1D_BUFFER, 41, 1, 1, 1));
    try (Device device = target.open()) {
      for (ImageShape shape : shapes) {
        ImageReference source = random(shape);
        Image in = create(device, shape);
        Image out = create(device, shape);
        in.write(MemorySegment.ofArray(source.bytes()));
        int[] extents = Arrays.copyOf(source.extents(), 3);
        Range range = Range.of(extents[0], Math.max(extents[1], 1), Math.max(extents[2], 1));

        compile(device, source).kernel("negate").launch(range, in, out);

        var result = new ImageReference(FORMAT, shape);
        out.read(MemorySegment.ofArray(result.bytes()));
        for (int i = 0; i < shape.pixels(); i++) {
          double[] negated = Arrays.stream(source.pixel(i)).map(c -> -c).toArray();
          assertThat(result.pixel(i)).as("%s at %s", shape, i).containsExactly(negated);
        }
      }
    }
  }

  @Test
  void neighbouringPixelsMoveInWholeRegisters() {
    Program program = compile(Target.CPU_VECTOR.shared(), random(ImageShape.of(7, 5)));
    Explanation explanation = program.kernel("negate").explain();
    assertThat(explanation.path()).isEqualTo(Explanation.Path.VECTOR);
    assertThat(explanation.laneByLane()).isEmpty();
  }

  private static Image create(Device device, ImageShape shape) {
    return shape.kind() == ImageShape.Kind.IMAGE_1D_BUFFER
        ? device.image(FORMAT, device.buffer(Scalar.FLOAT, 4 * shape.pixels()))
        : device.image(FORMAT, shape);
  }

  private static ImageReference random(ImageShape shape) {
    var image = new ImageReference(FORMAT, shape);
    Random random = new Random(2);
    for (int i = 0; i < shape.pixels(); i++) {
      image.write(i, random.doubles(4).toArray());
    }
    return image;
  }

  private static Program compile(Device device, ImageReference image) {
    ImageShape.Kind kind = image.shape().kind();
    return device.compile(
        Source.of("sampling.cl", SOURCE),
        BuildOption.define("IMAGE", kind.toString()),
        BuildOption.define("SAMPLED", kind == ImageShape.Kind.IMAGE_1D_BUFFER ? 0 : 1),
        BuildOption.define("AXES", List.of("x", "xy", "xyzw").get(image.extents().length - 1)));
  }

  private static List<Sampler> samplers() {
    List<Sampler> samplers = new ArrayList<>();
    for (Addressing addressing : Addressing.values()) {
      for (Filter filter : Filter.values()) {
        samplers.add(new Sampler(true, addressing, filter));
        if (addressing.compareTo(Addressing.REPEAT) < 0) {
          samplers.add(new Sampler(false, addressing, filter));
        }
      }
    }
    return samplers;
  }

  private static void check(Kernel kernel, Image image, ImageReference source, Sampler sampler) {
    Random random = new Random(3);
    float[] points = new float[4 * POINTS];
    for (int i = 0; i < points.length; i++) {
      float s = i % 4 < source.extents().length ? coordinate(random, source, sampler, i % 4) : 0;
      points[i] = kernel.name().equals("at_integers") ? (int) s : s;
    }
    Buffer out = image.device().buffer(Scalar.FLOAT, points.length);

    kernel.launch(Range.of(POINTS), image, sampler, image.device().buffer(points), out);

    float[] colours = out.toFloatArray();
    // Texture hardware keeps eight bits of a weight.
    double tolerance = sampler.filter() == Filter.NEAREST ? 0 : isGpu(image) ? 0.02 : 1e-5;
    for (int i = 0; i < points.length; i += 4) {
      float[] at = Arrays.copyOfRange(points, i, i + 4);
      assertThat(new double[] {colours[i], colours[i + 1], colours[i + 2], colours[i + 3]})
          .as("%s of %s with %s at %s", kernel.name(), image, sampler, Arrays.toString(at))
          .containsExactly(source.sample(sampler, at), within(tolerance));
    }
  }

  private static boolean isGpu(Image image) {
    return image.device().info().type() == DeviceInfo.Type.GPU;
  }

  /** Multiples of a power of two, so that many fall on an edge and no rounding moves them. */
  private static float coordinate(Random random, ImageReference image, Sampler sampler, int axis) {
    int size = image.extents()[axis];
    if (image.isLayer(axis)) {
      // PoCL rounds a tie up, not to even, so ties have a test of their own.
      return random.nextInt(-4, 4 * size + 4) / 4f + 0.125f;
    }
    boolean inside = sampler.addressing() == Addressing.NONE;
    if (sampler.normalised()) {
      int reach = sampler.addressing().compareTo(Addressing.REPEAT) < 0 ? 8 : 80;
      return (inside ? random.nextInt(6, 27) : random.nextInt(-reach, 32 + reach)) / 32f;
    }
    return (inside ? random.nextInt(2, 4 * size - 1) : random.nextInt(-8, 4 * size + 8)) / 4f;
  }
}
