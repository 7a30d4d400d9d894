package dev.clove.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Image;
import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.TestDevices;
import dev.clove.TestDevices.Target;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Halves on their way between a host and a kernel. */
class HalvesTest {
  private static final String PRAGMA = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";

  @ParameterizedTest
  @MethodSource(TestDevices.CPU)
  void argumentsAreRoundedOnceAndPrinted(Target target) {
    var printed = new StringBuilder();
    String text = PRAGMA + "kernel void f(half h, half3 v) { printf(\"%.10f %v3hg\", h, v * 2); }";
    try (Device device = Device.open(target.choice().withPrinter(printed::append))) {
      device
          .compile(Source.of(text))
          .kernel()
          .launch(Range.of(1), 0x1.0020000001p0, new float[] {1, -0.25f, 3});
      device.finish();
    }
    assertThat(printed).hasToString("1.0009765625 2,-0.5,6");
  }

  @ParameterizedTest
  @MethodSource(TestDevices.CPU)
  void imagesAreReadAndWrittenAsHalves(Target target) {
    String text =
        """
        kernel void f(read_only image2d_t from, write_only image2d_t to) {
          write_imageh(to, (int2)0, read_imageh(from, (int2)0).wzyx * 2);
        }
        """;
    Device device = target.shared();
    var halves = new ImageFormat(ImageFormat.Order.RGBA, ImageFormat.Type.HALF_FLOAT);
    MemorySegment pixel = MemorySegment.ofArray(new float[] {1, 0.1f, -2, 40000});
    try (Image from = device.image(ImageFormat.RGBA_FLOAT, ImageShape.of(1, 1), pixel);
        Image to = device.image(halves, ImageShape.of(1, 1))) {
      device.compile(Source.of(PRAGMA + text)).kernel().launch(Range.of(1), from, to);
      var bits = new short[4];
      to.read(MemorySegment.ofArray(bits));
      assertThat(bits).containsExactly(0x7c00, 0xc400, 0x3266, 0x4000);
    }
  }

  @ParameterizedTest
  @MethodSource(TestDevices.ALL)
  void aSignatureFollowsTheDevicesOwnExtensions(Target target) {
    String text =
        """
        #ifdef cl_khr_fp16
        #pragma OPENCL EXTENSION cl_khr_fp16 : enable
        typedef half real;
        #else
        typedef float real;
        #endif
        kernel void f(global float *out, real x) { *out = x * x; }
        """;
    Device device = target.shared();
    try (Buffer out = device.buffer(Scalar.FLOAT, 1)) {
      device.compile(Source.of(text)).kernel().launch(Range.of(1), out, 1.5f);
      assertThat(out.toFloatArray()).containsExactly(2.25f);
    }
  }
}
