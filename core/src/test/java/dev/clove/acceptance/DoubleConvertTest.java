package dev.clove.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.TestDevices;
import dev.clove.TestDevices.Target;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The references go through exact arithmetic, not through Java's casts. */
@ParameterizedClass
@MethodSource(TestDevices.ALL)
class DoubleConvertTest {
  private static final int COUNT = 1003;
  private static final Range ALL = Range.of(COUNT);
  private static final BigInteger UNTOUCHED = BigInteger.valueOf(77);

  private final Target target;
  private Device device;

  DoubleConvertTest(Target target) {
    this.target = target;
  }

  @BeforeEach
  void open() {
    device = target.shared();
    assumeTrue(device.info().supportsDoubles(), "the device has no doubles");
  }

  private Kernel kernel(String name) {
    return SharedKernels.compile(device, "double_convert.cl").kernel("compiler_" + name);
  }

  private static BigInteger least(Scalar type) {
    return type.isUnsigned() ? BigInteger.ZERO : BigInteger.TWO.pow(bits(type) - 1).negate();
  }

  private static boolean holds(Scalar type, BigInteger value) {
    BigInteger above = value.subtract(least(type));
    return above.signum() >= 0 && above.bitLength() <= bits(type);
  }

  private static int bits(Scalar type) {
    return 8 * (int) type.bytes();
  }

  /** Powers of two, their neighbours, halves between doubles, then random values of every size. */
  private static List<BigInteger> integers(Scalar type) {
    var values = new ArrayList<BigInteger>();
    for (int power : new int[] {0, 7, 8, 15, 16, 24, 31, 32, 53, 54, 62, 63, 64}) {
      for (int step : new int[] {0, 1, 2, 3, 511, 512, 513, 1023, 1024, 1025, 3072}) {
        for (int sign : new int[] {1, -1}) {
          BigInteger value = BigInteger.TWO.pow(power).add(BigInteger.valueOf((long) sign * step));
          values.addAll(List.of(value, value.negate()));
        }
      }
    }
    values.removeIf(value -> !holds(type, value));
    var random = new Random(bits(type));
    while (values.size() < COUNT) {
      values.add(
          new BigInteger(bits(type), random)
              .add(least(type))
              .shiftRight(random.nextInt(4) * random.nextInt(bits(type) / 3)));
    }
    return values;
  }

  private Buffer buffer(Scalar type, IntFunction<BigInteger> values) {
    var memory = MemorySegment.ofArray(new byte[COUNT * (int) type.bytes()]);
    for (int index = 0; index < COUNT; index++) {
      memory.asSlice(index * type.bytes()).copyFrom(type.encode(values.apply(index)));
    }
    return device.buffer(type, memory);
  }

  private static List<BigInteger> read(Buffer buffer) {
    var type = (Scalar) buffer.type();
    byte[] bytes = buffer.toByteArray();
    int size = (int) type.bytes();
    var values = new ArrayList<BigInteger>();
    for (int end = size; end <= bytes.length; end += size) {
      var bigEndian = new byte[size];
      for (int index = 0; index < size; index++) {
        bigEndian[index] = bytes[end - 1 - index];
      }
      values.add(type.isUnsigned() ? new BigInteger(1, bigEndian) : new BigInteger(bigEndian));
    }
    return values;
  }

  private static double nearest(BigInteger value) {
    return Double.parseDouble(value.toString());
  }

  @ParameterizedTest
  @CsvSource({"CHAR, UCHAR", "SHORT, USHORT", "INT, UINT", "LONG, ULONG"})
  void integersRoundToTheNearestDouble(Scalar signed, Scalar unsigned) {
    List<BigInteger> first = integers(signed);
    List<BigInteger> second = integers(unsigned);
    Buffer fromSigned = device.buffer(Scalar.DOUBLE, COUNT);
    Buffer fromUnsigned = device.buffer(Scalar.DOUBLE, COUNT);
    kernel(signed + "_convert_double")
        .launch(
            ALL,
            buffer(signed, first::get),
            buffer(unsigned, second::get),
            fromSigned,
            fromUnsigned);
    assertThat(fromSigned.toDoubleArray())
        .isEqualTo(first.stream().mapToDouble(DoubleConvertTest::nearest).toArray());
    assertThat(fromUnsigned.toDoubleArray())
        .isEqualTo(second.stream().mapToDouble(DoubleConvertTest::nearest).toArray());
  }

  @ParameterizedTest
  @CsvSource({"CHAR, UCHAR", "SHORT, USHORT", "INT, UINT", "LONG, ULONG"})
  void doublesAreCutTowardZeroWhereTheBranchIsTaken(Scalar signed, Scalar unsigned) {
    Kernel kernel = kernel("double_convert_" + signed);
    // The offsets put each value on both sides of the kernel's test of its index.
    for (int rotation = 0; rotation < 2; rotation++) {
      for (Scalar range : List.of(signed, unsigned)) {
        List<BigInteger> whole = integers(range);
        int start = 5 * rotation;
        double[] values =
            IntStream.range(0, COUNT)
                .mapToDouble(
                    index -> nearest(whole.get((index + start) % COUNT)) + (index % 5 - 2) * 0.45)
                .toArray();
        Buffer first = buffer(signed, _ -> UNTOUCHED);
        Buffer second = buffer(unsigned, _ -> UNTOUCHED);
        kernel.launch(
            Range.of(COUNT - start).withOffset(start), device.buffer(values), first, second);
        assertCut(values, start, first);
        assertCut(values, start, second);
      }
    }
  }

  /** A value that the type cannot hold gives what the implementation likes, and is passed over. */
  private static void assertCut(double[] values, int start, Buffer results) {
    List<BigInteger> actual = read(results);
    int checked = 0;
    for (int index = 0; index < COUNT; index++) {
      BigInteger expected =
          index < start || index % 3 == 0
              ? UNTOUCHED
              : new BigDecimal(values[index]).toBigInteger();
      if (holds((Scalar) results.type(), expected)) {
        assertThat(actual.get(index))
            .as("(%s) %s at %s", results.type(), values[index], index)
            .isEqualTo(expected);
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(COUNT / 2);
  }

  @Test
  void doublesRoundToTheNearestFloat() {
    double[] values = new Random(1).doubles(COUNT, -1e6, 1e6).toArray();
    double[] edges = {
      1 + 0x1p-24, 1 + 0x3p-24, 1 + 0x1p-24 + 0x1p-52, 0x1p63, 1e39, -1e39, 1e-300, 0x1p-126
    };
    System.arraycopy(edges, 0, values, 0, edges.length);
    Buffer out = device.buffer(Scalar.FLOAT, COUNT);
    kernel("double_convert_float").launch(ALL, device.buffer(values), out);
    var expected = new float[COUNT];
    for (int index = 0; index < COUNT; index++) {
      expected[index] = Float.parseFloat(Double.toHexString(values[index]));
    }
    assertThat(out.toFloatArray()).isEqualTo(expected);
  }

  @Test
  void floatsWidenExactly() {
    var random = new Random(2);
    var values = new float[COUNT];
    var expected = new double[COUNT];
    for (int index = 0; index < COUNT; index++) {
      values[index] = Math.scalb(random.nextFloat(-2, 2), random.nextInt(-100, 127));
      expected[index] = Double.parseDouble(Float.toHexString(values[index]));
    }
    Buffer out = device.buffer(Scalar.DOUBLE, COUNT);
    kernel("float_convert_double").launch(ALL, device.buffer(values), out);
    assertThat(out.toDoubleArray()).isEqualTo(expected);
  }
}
