package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.Sampler.Addressing;
import dev.clove.Sampler.Filter;
import dev.clove.TestDevices.Target;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(TestDevices.DRIVERS)
class ImageTest {
  private static final ImageFormat INTS =
      new ImageFormat(ImageFormat.Order.RGBA, ImageFormat.Type.SIGNED_INT32);

  private final Target target;
  private Device device;

  ImageTest(Target target) {
    this.target = target;
  }

  @BeforeEach
  void open() {
    device = target.shared();
    assumeTrue(device.info().supportsImages(), "the device has no images");
  }

  private static int[] counting(long pixels) {
    return IntStream.range(0, 4 * (int) pixels).toArray();
  }

  /** The index of the pixel at these coordinates, in an image that counts from 0. */
  private int pixelAt(Image image, String coordinates) {
    String text =
        "kernel void f(read_only %s image, global int *out) { *out = read_imagei(image, %s).x / 4; }"
            .formatted(image.shape().kind(), coordinates);
    try (image;
        var out = device.buffer(Scalar.INT, 1)) {
      device.compile(Source.of(text)).kernel().launch(Range.of(1), image, out);
      return out.toIntArray()[0];
    }
  }

  private int pixelAt(ImageShape shape, String coordinates) {
    return pixelAt(
        device.image(INTS, shape, MemorySegment.ofArray(counting(shape.pixels()))), coordinates);
  }

  @Test
  void laysOutEveryKind() {
    assertThat(pixelAt(ImageShape.of(5), "3")).isEqualTo(3);
    assertThat(pixelAt(ImageShape.of(5).array(3), "(int2)(3, 2)")).isEqualTo(13);
    assertThat(pixelAt(ImageShape.of(5, 3), "(int2)(1, 2)")).isEqualTo(11);
    assertThat(pixelAt(ImageShape.of(5, 3).array(2), "(int4)(1, 2, 1, 0)")).isEqualTo(26);
    assertThat(pixelAt(ImageShape.of(5, 3, 4), "(int4)(1, 2, 3, 0)")).isEqualTo(56);
  }

  @Test
  void viewsABuffer() {
    try (var buffer = device.buffer(counting(6))) {
      assertThat(pixelAt(device.image(INTS, buffer), "4")).isEqualTo(4);
      buffer.fill(36);
      assertThat(pixelAt(device.image(INTS, buffer), "4")).isEqualTo(9);
    }
  }

  @Test
  void startsAtZeroAndTakesWrites() {
    String text =
        """
        kernel void f(write_only image2d_t image) {
          write_imagef(image, (int2)(1, 0), (float4)(1, 0, 0.2f, 1));
        }
        """;
    try (var image = device.image(ImageFormat.RGBA_8, ImageShape.of(3, 1))) {
      device.compile(Source.of(text)).kernel().launch(Range.of(1), image);
      var bytes = new byte[12];
      image.read(MemorySegment.ofArray(bytes));
      assertThat(bytes).containsExactly(0, 0, 0, 0, 255, 0, 51, 255, 0, 0, 0, 0);
    }
  }

  @Test
  void samplesAsTheHostAsks() {
    String text =
        """
        kernel void f(read_only image2d_t image, sampler_t sampler, float x, global float *out) {
          *out = read_imagef(image, sampler, (float2)(x, 0.5f)).x;
        }
        """;
    Kernel kernel = device.compile(Source.of(text)).kernel();
    float[] pixels = {10, 0, 0, 0, 20, 0, 0, 0};
    try (var image =
        device.image(ImageFormat.RGBA_FLOAT, ImageShape.of(2, 1), MemorySegment.ofArray(pixels))) {
      assertSample(kernel, image, new Sampler(false, Addressing.NONE, Filter.NEAREST), 1.5f, 20);
      assertSample(kernel, image, new Sampler(false, Addressing.CLAMP, Filter.NEAREST), 9, 0);
      assertSample(
          kernel, image, new Sampler(false, Addressing.CLAMP_TO_EDGE, Filter.NEAREST), 9, 20);
      assertSample(
          kernel, image, new Sampler(false, Addressing.CLAMP_TO_EDGE, Filter.LINEAR), 1, 15);
      assertSample(kernel, image, new Sampler(true, Addressing.REPEAT, Filter.NEAREST), 1.25f, 10);
      assertSample(
          kernel, image, new Sampler(true, Addressing.MIRRORED_REPEAT, Filter.NEAREST), 1.25f, 20);
    }
  }

  private void assertSample(Kernel kernel, Image image, Sampler sampler, float x, float expected) {
    try (var out = device.buffer(Scalar.FLOAT, 1)) {
      kernel.launch(Range.of(1), image, sampler, x, out);
      assertThat(out.toFloatArray()[0]).as("%s", sampler).isCloseTo(expected, Offset.offset(0.1f));
    }
  }

  @Test
  void copiesToAndFromBuffers() {
    try (var image = device.image(INTS, ImageShape.of(3, 2).array(2));
        var from = device.buffer(counting(12));
        var to = device.buffer(Scalar.INT, 48)) {
      device.queue().copy(from, image);
      device.queue().copy(image, to);
      assertThat(to.toIntArray()).isEqualTo(counting(12));
    }
  }

  @Test
  void refusesAnotherKindOrSize() {
    Kernel kernel =
        device.compile(Source.of("kernel void f(read_only image3d_t volume) {}")).kernel();
    try (var image = device.image(INTS, ImageShape.of(2, 2))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> kernel.launch(Range.of(1), image))
          .withMessageContainingAll("'volume'", "expected an image3d_t, got an image2d_t");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> image.write(MemorySegment.ofArray(new int[4])))
          .withMessageContaining("has 64 bytes, not 16");
    }
  }
}
