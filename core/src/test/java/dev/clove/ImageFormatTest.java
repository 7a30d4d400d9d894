package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.clove.ImageFormat.Order;
import dev.clove.TestDevices.Target;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every channel order and type, read and written. */
final class ImageFormatTest {
  private static final ImageShape SHAPE = ImageShape.of(37, 3);
  private static final int PIXELS = (int) SHAPE.pixels();

  private static final String SOURCE =
      """
      kernel void both(read_only image2d_t in, global T *read, global T *border,
                       global T *colours, write_only image2d_t out) {
        const sampler_t bordered = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        int i = at.y * get_image_width(in) + at.x;
        read[i] = READ(in, at);
        WRITE(out, at, colours[i]);
        if (i == 0) *border = READ(in, bordered, (int2)(-1, 0));
      }
      """;

  private static final float[] REALS = {
    0,
    -0f,
    1,
    -1,
    0.5f,
    -0.5f,
    2,
    -2,
    0.5f / 255,
    1.5f / 255,
    2.5f / 255,
    -1.004f,
    1e-7f,
    6e-8f,
    65504,
    65519,
    65520,
    1 + 0x1p-11f,
    1 + 0x3p-11f,
    1e30f,
    -1e30f,
    1 / 0f,
    -1 / 0f,
    Float.NaN
  };

  private static final int[] INTEGERS = {
    0, 1, -1, 127, 128, -128, -129, 255, 256, 32767, 32768, -32768, -32769, 65535, 65536, 1 << 31
  };

  @ParameterizedTest
  @MethodSource(TestDevices.CPU)
  void everyFormatIsExact(Target target) {
    assertThat(formats()).hasSize(83);
    check(target, formats(), true);
  }

  /** These are the formats that every device with images must have. */
  @ParameterizedTest
  @MethodSource(TestDevices.DRIVERS)
  void driversAgree(Target target) {
    List<ImageFormat> required = new ArrayList<>();
    required.add(new ImageFormat(Order.BGRA, ImageFormat.Type.UNORM_INT8));
    formats().stream()
        .filter(format -> format.order() == Order.RGBA && !format.type().name().startsWith("SN"))
        .forEach(required::add);
    check(target, required, false);
  }

  private static List<ImageFormat> formats() {
    List<ImageFormat> formats = new ArrayList<>();
    for (Order order : Order.values()) {
      for (ImageFormat.Type type : ImageFormat.Type.values()) {
        try {
          formats.add(new ImageFormat(order, type));
        } catch (IllegalArgumentException notInOpenCl) {
          assertThat(notInOpenCl).hasMessageStartingWith("OpenCL has no");
        }
      }
    }
    return formats;
  }

  private static void check(Target target, List<ImageFormat> formats, boolean exact) {
    SoftAssertions softly = new SoftAssertions();
    try (Device device = target.open()) {
      Map<String, Kernel> kernels = new HashMap<>();
      for (ImageFormat format : formats) {
        Kernel kernel = kernels.computeIfAbsent(suffix(format), suffix -> compile(device, suffix));
        softly.check(() -> check(kernel, format, exact));
      }
    }
    softly.assertAll();
  }

  private static String suffix(ImageFormat format) {
    String type = format.type().name();
    return type.startsWith("SIGNED") ? "i" : type.startsWith("UNSIGNED") ? "ui" : "f";
  }

  private static Kernel compile(Device device, String suffix) {
    String type = Map.of("f", "float4", "i", "int4", "ui", "uint4").get(suffix);
    String text =
        SOURCE
            .replace("global T", "global " + type)
            .replace("READ", "read_image" + suffix)
            .replace("WRITE", "write_image" + suffix);
    return device.compile(Source.of("both.cl", text)).kernel("both");
  }

  private static void check(Kernel kernel, ImageFormat format, boolean exact) {
    Device device = kernel.device();
    Random random = new Random(1);
    var source = new ImageReference(format, SHAPE);
    random.nextBytes(source.bytes());
    // The largest, the smallest and the middle of each type.
    Arrays.fill(source.bytes(), 0, 16, (byte) -1);
    Arrays.fill(source.bytes(), 16, 32, (byte) 0x80);
    Arrays.fill(source.bytes(), 32, 48, (byte) 0x7f);
    int[] colours = colours(format, random, exact);
    Image in = device.image(format, SHAPE, MemorySegment.ofArray(source.bytes()));
    Image out = device.image(format, SHAPE);
    Buffer read = buffer(device, format, new int[4 * PIXELS]);
    Buffer border = buffer(device, format, new int[4]);

    kernel.launch(Range.of(37, 3), in, read, border, buffer(device, format, colours), out);

    int[] words = words(read);
    var expected = new ImageReference(format, SHAPE);
    var written = new ImageReference(format, SHAPE);
    out.read(MemorySegment.ofArray(written.bytes()));
    for (int i = 0; i < PIXELS; i++) {
      compare(format + " read at " + i, colour(format, words, i), source.pixel(i), exact);
      expected.write(i, colour(format, colours, i));
      compare(format + " write at " + i, written.pixel(i), expected.pixel(i), exact);
    }
    var clamp = new Sampler(false, Sampler.Addressing.CLAMP, Sampler.Filter.NEAREST);
    double[] outside = source.sample(clamp, new float[] {-1, 0});
    compare(format + " border", colour(format, words(border), 0), outside, true);
  }

  /** A driver may round another way, so it gets reals that its format holds. */
  private static int[] colours(ImageFormat format, Random random, boolean exact) {
    int[] words = new int[4 * PIXELS];
    for (int i = 0; i < words.length; i++) {
      int pick = i / 4 + i % 4;
      if (!suffix(format).equals("f")) {
        words[i] = pick < INTEGERS.length ? INTEGERS[pick] : random.nextInt() >> random.nextInt(32);
      } else if (exact) {
        float real = pick < REALS.length ? REALS[pick] : random.nextFloat(-1, 1);
        words[i] = Float.floatToIntBits(real);
      } else {
        float scale = format.type() == ImageFormat.Type.HALF_FLOAT ? 256 : 255;
        words[i] = Float.floatToIntBits(random.nextInt(-20, 300) / scale);
      }
    }
    return words;
  }

  private static Buffer buffer(Device device, ImageFormat format, int[] words) {
    Scalar type = Map.of("f", Scalar.FLOAT, "i", Scalar.INT, "ui", Scalar.UINT).get(suffix(format));
    Buffer buffer = device.buffer(type, words.length);
    buffer.write(MemorySegment.ofArray(words));
    return buffer;
  }

  private static int[] words(Buffer buffer) {
    int[] words = new int[(int) buffer.bytes() / Integer.BYTES];
    buffer.read(MemorySegment.ofArray(words));
    return words;
  }

  private static double[] colour(ImageFormat format, int[] words, int pixel) {
    return Arrays.stream(words, 4 * pixel, 4 * pixel + 4)
        .mapToDouble(
            word ->
                switch (suffix(format)) {
                  case "f" -> Float.intBitsToFloat(word);
                  case "i" -> (double) word;
                  default -> (double) Integer.toUnsignedLong(word);
                })
        .toArray();
  }

  private static void compare(String what, double[] actual, double[] expected, boolean exact) {
    for (int c = 0; c < 4; c++) {
      if (exact || expected[c] == Math.rint(expected[c]) || Double.isNaN(expected[c])) {
        assertThat(Double.valueOf(actual[c])).as(what).isEqualTo(Double.valueOf(expected[c]));
      } else {
        double ulp = Math.ulp((float) expected[c]);
        assertThat(actual[c]).as(what).isCloseTo(expected[c], within(2 * ulp));
      }
    }
  }
}
