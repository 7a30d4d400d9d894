package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.clove.TestDevices.Target;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(TestDevices.ALL)
class LaunchTest {
  private static final Range ONE = Range.of(1);

  private final Target target;
  private Device device;

  record Body(byte tag, float[] position, long mass) {}

  LaunchTest(Target target) {
    this.target = target;
  }

  @BeforeEach
  void open() {
    device = target.shared();
  }

  private Kernel kernel(String text) {
    return device.compile(Source.of(text)).kernel();
  }

  @Test
  void aKernelMayHaveNoParameters() {
    kernel("kernel void alone() {}").launch(ONE).await();
    Program both =
        device.compile(
            Source.of("kernel void none(void) {} kernel void one(global int *x) { *x = 7; }"));
    Buffer out = device.buffer(Scalar.INT, 1);
    both.kernel("none").launch(ONE);
    both.kernel("one").launch(ONE, out);
    assertThat(out.toIntArray()).containsExactly(7);
    assertThat(both.kernel("one").parameters()).extracting(Parameter::name).containsExactly("x");
  }

  @Test
  void takesEveryIntegerType() {
    Buffer out = device.buffer(Scalar.LONG, 8);
    kernel(
            """
            kernel void f(global long *out, char a, uchar b, short c, ushort d,
                          int e, uint g, long h, ulong k) {
              out[0] = a; out[1] = b; out[2] = c; out[3] = d;
              out[4] = e; out[5] = g; out[6] = h; out[7] = k;
            }
            """)
        .launch(ONE, out, -128, 255, -3, 65535, -5, Unsigned.of(-1), 7, Unsigned.of(-2L));
    assertThat(out.toLongArray()).containsExactly(-128, 255, -3, 65535, -5, 4294967295L, 7, -2);
  }

  @Test
  void takesVectorsAndCopiesThemAtOnce() {
    Buffer out = device.buffer(Scalar.FLOAT, 4);
    float[] first = {1, 2, 3};
    kernel(
            """
            kernel void f(global float4 *out, float3 a, uchar2 b, float c) {
              *out = (float4)(a.x + a.y, a.z, b.x + b.y, c);
            }
            """)
        .launch(ONE, out, first, List.of(200, 100), 0.5);
    first[0] = 99;
    assertThat(out.toFloatArray()).containsExactly(3, 3, 300, 0.5f);
  }

  @Test
  void takesStructsAsRecordsMapsAndBytes() {
    Kernel kernel =
        kernel(
            """
            typedef struct { char tag; float2 position; long mass; } Body;
            kernel void f(global long *out, Body body) {
              *out = body.tag + (long)body.position.y + body.mass;
            }
            """);
    Buffer out = device.buffer(Scalar.LONG, 1);
    var body = new Body((byte) 1, new float[] {0, 20}, 300);
    MemorySegment bytes = ((Parameter.OfValue) kernel.parameters().get(1)).type().encode(body);
    assertThat(bytes.byteSize()).isEqualTo(24);
    for (Object form :
        List.of(body, bytes, Map.of("tag", 1, "position", List.of(0, 20), "mass", 300))) {
      out.fill(0);
      kernel.launch(ONE, out, form);
      assertThat(out.toLongArray()).containsExactly(321);
    }
  }

  @Test
  void takesLocalMemoryConstantsAndNull() {
    Buffer out = device.buffer(Scalar.INT, 8);
    kernel(
            """
            kernel void f(global int *out, constant int *in, local int *tile, global int *none) {
              tile[get_local_id(0)] = in[get_global_id(0)];
              barrier(CLK_LOCAL_MEM_FENCE);
              out[get_global_id(0)] = none ? -1 : tile[3 - get_local_id(0)];
            }
            """)
        .launch(
            Range.of(8).withLocal(4),
            out,
            device.buffer(new int[] {1, 2, 3, 4, 5, 6, 7, 8}),
            Local.of(4),
            null);
    assertThat(out.toIntArray()).containsExactly(4, 3, 2, 1, 8, 7, 6, 5);
  }

  @Test
  void runsOverThreeDimensionsWithOffsets() {
    Buffer out = device.buffer(Scalar.INT, 4);
    kernel(
            """
            kernel void f(global int *out) {
              out[2 * (get_global_id(2) - 3) + get_global_id(0) - 1] =
                  get_global_id(0) + 10 * get_global_id(1) + 100 * get_global_id(2);
            }
            """)
        .launch(Range.of(2, 1, 2).withOffset(1, 2, 3), out);
    assertThat(out.toIntArray()).containsExactly(321, 322, 421, 422);
  }

  @Test
  void describesItsParametersThroughTypedefs() {
    Kernel kernel =
        kernel(
            """
            typedef float2 pair;
            kernel void f(global const pair *in, local uint *tile, pair scale) {}
            """);
    assertThat(kernel.parameters().get(0))
        .isInstanceOfSatisfying(
            Parameter.OfPointer.class,
            pointer -> {
              assertThat(pointer.name()).isEqualTo("in");
              assertThat(pointer.space()).isEqualTo(Parameter.Space.GLOBAL);
              assertThat(pointer.element()).isEqualTo(Scalar.FLOAT.vector(2));
              assertThat(pointer.readOnly()).isTrue();
            });
    assertThat(((Parameter.OfPointer) kernel.parameters().get(1)).element()).isEqualTo(Scalar.UINT);
    assertThat(((Parameter.OfValue) kernel.parameters().get(2)).type()).hasToString("float2");
  }

  @Test
  void namesTheParameterOfAWrongArgument() {
    Kernel kernel = kernel("kernel void f(global float *x, local float *tile, uint n) {}");
    Buffer x = device.buffer(Scalar.FLOAT, 1);
    Local tile = Local.of(1);
    assertRefused(kernel, "takes 3 arguments, not 2: 'n' has none", x, tile);
    assertRefused(kernel, "takes 3 arguments, not 4", x, tile, 1, 1);
    assertRefused(
        kernel,
        "kernel 'f', parameter 'x' (global float*): expected a buffer of float, got a buffer of 1 int",
        x.as(Scalar.INT),
        tile,
        1);
    assertRefused(
        kernel, "'x' (global float*): expected a Buffer, got a float[]", new float[1], tile, 1);
    assertRefused(
        kernel, "'x' (global float*): expected a Buffer, got local memory", tile, tile, 1);
    assertRefused(kernel, "'tile' (local float*): expected Local.of(elements)", x, x, 1);
    assertRefused(kernel, "bytes of local memory exceed", x, Local.of(Long.MAX_VALUE), 1);
    assertRefused(
        kernel, "'n' (uint): -1 is outside the range of uint, 0 to 4294967295", x, tile, -1);
    assertRefused(kernel, "'n' (uint): expected an integer, got the Float 1.0", x, tile, 1f);
    assertRefused(kernel, "'n' (uint): expected an integer, got null", x, tile, null);
  }

  private static void assertRefused(Kernel kernel, String message, Object... arguments) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> kernel.launch(ONE, arguments))
        .withMessageContaining(message);
  }

  @Test
  void keepsToTheRequiredLocalSize() {
    Kernel kernel =
        kernel(
            """
            kernel __attribute__((reqd_work_group_size(4, 2, 1))) void f(global int *out) {
              *out = 10 * get_local_size(0) + get_local_size(1);
            }
            """);
    Buffer out = device.buffer(Scalar.INT, 1);
    assertThat(kernel.requiredLocalSize()).containsExactly(4, 2, 1);
    kernel.launch(Range.of(8, 2), out);
    assertThat(out.toIntArray()).containsExactly(42);
    for (Range wrong : List.of(Range.of(8, 2).withLocal(8, 2), Range.of(6, 2), Range.of(8))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> kernel.launch(wrong, out))
          .withMessageContaining("requires work-groups of 4x2x1");
    }
  }

  @Test
  void refusesAGroupLargerThanTheDevices() {
    long size = 2 * device.info().maxGroupSize();
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> kernel("kernel void f(int n) {}").launch(Range.of(size).withLocal(size), 0))
        .withMessageContaining("at most " + size / 2 + " work-items");
  }

  @Test
  void survivesIntegerDivisionByZero() {
    Buffer values = device.buffer(new int[] {0, 2, -1, 0});
    kernel(
            """
            kernel void f(global int *x, int n) {
              x[get_global_id(0)] = n / x[get_global_id(0)];
            }
            """)
        .launch(Range.of(4).withLocal(1), values, Integer.MIN_VALUE);
    assertThat(values.toIntArray()[1]).isEqualTo(Integer.MIN_VALUE / 2);
  }

  @Test
  void explainsItsPath() {
    Kernel kernel = kernel("kernel void f(global float *x) { x[get_global_id(0)] *= 2; }");
    Explanation.Path path =
        switch (target) {
          case CPU_VECTOR, CPU_TIERED -> Explanation.Path.VECTOR;
          case CPU_SCALAR, CHECK -> Explanation.Path.SCALAR;
          case POCL, INTEL, GPU -> Explanation.Path.DRIVER;
        };
    assertThat(kernel.explain().path()).isEqualTo(path);
    assertThat(kernel.explain(Range.of(4096)).lanes() > 1)
        .isEqualTo(path == Explanation.Path.VECTOR);
  }
}
