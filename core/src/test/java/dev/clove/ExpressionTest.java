package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.clove.Reduction.Operator;
import dev.clove.TestDevices.Target;
import java.math.BigInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Element-wise maps and reductions. */
@ParameterizedClass
@MethodSource(TestDevices.ALL)
class ExpressionTest {
  private final Target target;
  private Device device;

  ExpressionTest(Target target) {
    this.target = target;
  }

  @BeforeEach
  void open() {
    device = target.shared();
  }

  @Test
  void mapsEveryElementAndNoMore() {
    var axpy =
        Elementwise.of(device, "int a, const int *x, int *y", "y[i] += a * x[i] % 1000 // %s");
    for (int length : new int[] {0, 1, 257, 1000}) {
      try (var x = device.buffer(IntStream.range(0, length).toArray());
          var y = device.buffer(Scalar.INT, length + 1)) {
        axpy.apply(3, x, y.slice(0, length));
        assertThat(y.toIntArray())
            .isEqualTo(
                IntStream.rangeClosed(0, length).map(i -> i < length ? 3 * i % 1000 : 0).toArray());
      }
    }
  }

  @Test
  void mapsWithAPreludeAndACount() {
    var lookUp =
        Elementwise.of(
            device,
            Source.of("int twice(int x) { return 2 * x; }"),
            "constant int *table, int *out",
            "out[i] = twice(table[i % 2])");
    Buffer table = device.buffer(new int[] {4, 5});
    Buffer out = device.buffer(Scalar.INT, 4);
    lookUp.launch(device.queue(), 3, table, out);
    assertThat(out.toIntArray()).containsExactly(8, 10, 8, 0);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lookUp.apply(table, out))
        .withMessageStartingWith("'table' has 2 elements but 'out' has 4");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lookUp.apply(table))
        .withMessageContaining("takes 2 arguments, not 1: 'out' has none");
  }

  @Test
  void pointsAtAnErrorInTheUsersText() {
    assertThatExceptionOfType(BuildException.class)
        .isThrownBy(() -> Elementwise.of(device, "int *x", "x[i] = nope"))
        .withMessageStartingWith("<statements>:1:8: error:");
  }

  @Test
  void sumsAnyNumberOfElements() {
    var sum = Reduction.of(device, Scalar.LONG, "", "i + 1", Operator.SUM);
    try (var results = device.buffer(Scalar.LONG, 2)) {
      for (long count : new long[] {0, 1, 15, 17, 4096, 4097, 100_003, 9_000_001}) {
        sum.launch(device.queue(), results.slice(1, 1), count);
        assertThat(results.toLongArray()).containsExactly(0, count * (count + 1) / 2);
      }
    }
  }

  @Test
  void findsExtremesAndShowsNan() {
    var max = Reduction.of(device, Scalar.FLOAT, "const float *x", "x[i]", Operator.MAX);
    assertThat(max.apply(device.buffer(new float[] {-3, -1, -2}))).isEqualTo(-1f);
    assertThat(max.apply(device.buffer(new float[] {1, Float.NaN, 2}))).isEqualTo(Float.NaN);
    assertThat(max.apply(device.buffer(new float[0]))).isEqualTo(Float.NEGATIVE_INFINITY);
    var min = Reduction.of(device, Scalar.ULONG, "const ulong *x", "x[i]", Operator.MIN);
    assertThat(min.apply(device.buffer(new long[] {-2, -5, -3})))
        .isEqualTo(BigInteger.TWO.pow(64).subtract(BigInteger.valueOf(5)));
  }

  @Test
  void reducesVectorsAndParametersCalledAAndB() {
    var greatest =
        Reduction.of(
            device, Scalar.SHORT.vector(2), "const short2 *a, short b", "a[i] * b", Operator.MAX);
    Buffer result = device.buffer(Scalar.SHORT, 2);
    greatest.launch(device.queue(), result, 3, device.buffer(new short[] {1, -9, 3, -7, 2, -8}), 2);
    assertThat(result.toShortArray()).containsExactly(6, -14);
  }

  @Test
  void takesAnOperatorOfTheUsers() {
    var parity =
        Reduction.of(device, Scalar.UCHAR, "const uchar *x", "x[i]", new Operator("a ^ b", "0"));
    assertThat(parity.apply(device.buffer(new byte[] {-128, 1, 3}))).isEqualTo(130);
  }

  @Test
  void refusesToReduceATypeOfUnknownSize() {
    var unknown = new DataType.Opaque("vendor_t", 0);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Reduction.of(device, unknown, "int *x", "x[i]", Reduction.Operator.SUM))
        .withMessage("a reduction cannot compute in vendor_t");
  }
}
