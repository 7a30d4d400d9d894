package dev.clove;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.clove.DataType.Field;
import dev.clove.DataType.Struct;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ValuesTest {
  private static String hex(DataType type, Object value) {
    return HexFormat.of().formatHex(type.encode(value).toArray(JAVA_BYTE));
  }

  private static void assertRefused(DataType type, Object value, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> type.encode(value))
        .withMessageContaining(message);
  }

  @ParameterizedTest
  @EnumSource(from = "CHAR", to = "ULONG")
  void takesExactlyTheRangeOfAnIntegerType(Scalar type) {
    int bytes = (int) type.bytes();
    BigInteger least =
        type.isUnsigned() ? BigInteger.ZERO : BigInteger.TWO.pow(8 * bytes - 1).negate();
    BigInteger past = least.add(BigInteger.TWO.pow(8 * bytes));
    assertThat(hex(type, least))
        .isEqualTo("00".repeat(bytes - 1) + (type.isUnsigned() ? "00" : "80"));
    assertThat(hex(type, past.subtract(BigInteger.ONE)))
        .isEqualTo("ff".repeat(bytes - 1) + (type.isUnsigned() ? "ff" : "7f"));
    assertRefused(type, past, "outside the range of " + type);
    assertRefused(type, least.subtract(BigInteger.ONE), "outside the range of " + type);
  }

  @Test
  void roundsFloatsButNeverIntegers() {
    assertThat(hex(Scalar.FLOAT, 0.1)).isEqualTo(hex(Scalar.FLOAT, 0.1f));
    assertThat(hex(Scalar.FLOAT, 1 << 24)).isEqualTo("0000804b");
    assertThat(hex(Scalar.HALF, -2f)).isEqualTo("00c0");
    assertThat(hex(Scalar.FLOAT, Double.NEGATIVE_INFINITY)).isEqualTo("000080ff");
    assertRefused(Scalar.FLOAT, (1 << 24) + 1, "cannot hold the integer 16777217 exactly");
    assertRefused(Scalar.DOUBLE, Long.MAX_VALUE, "exactly");
    assertRefused(Scalar.FLOAT, 1e39, "outside the range of float");
    assertRefused(Scalar.HALF, 70000f, "outside the range of half");
  }

  @Test
  void padsAVectorOfThree() {
    assertThat(hex(Scalar.UCHAR.vector(3), new byte[] {1, 2, -1})).isEqualTo("0102ff00");
    assertRefused(Scalar.UCHAR.vector(3), new byte[4], "expected 3 values, got 4");
    assertRefused(Scalar.UCHAR.vector(2), new int[] {1, -1}, "outside the range");
    assertRefused(
        Scalar.INT.vector(2), MemorySegment.ofArray(new int[3]), "expected 8 bytes, got 12");
  }

  @Test
  void needsEachMemberOfAStructAndOneOfAUnion() {
    var small = new Field("small", Scalar.CHAR, 0);
    var struct = new Struct("S", List.of(small, new Field("wide", Scalar.SHORT, 2)), 4);
    assertThat(hex(struct, Map.of("small", 1, "wide", 2))).isEqualTo("01000200");
    assertRefused(struct, Map.of("small", 1), "member 'wide' of S has no value");
    assertRefused(struct, Map.of("smal", 1), "S has no member 'smal'; it has small, wide");
    assertRefused(struct, Map.of("small", 200, "wide", 2), "member 'small': 200 is outside");
    var union = new Struct("U", List.of(small, new Field("wide", Scalar.SHORT, 0)), 2);
    assertThat(hex(union, Map.of("small", 1))).isEqualTo("0100");
    assertRefused(union, Map.of("small", 1, "wide", 2), "shares its bytes");
  }

  @Test
  void refusesRangesThatOpenClDoes() {
    assertThatIllegalArgumentException().isThrownBy(Range::of);
    assertThatIllegalArgumentException().isThrownBy(() -> Range.of(4, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> Range.of(1L << 32, 1L << 32));
    assertThatIllegalArgumentException().isThrownBy(() -> Range.of(4).withOffset(1, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> Range.of(4).withLocal(0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Range.of(8, 10).withLocal(4, 4))
        .withMessage("the local size 4x4 does not divide the global size 8x10");
  }

  @Test
  void writesDefinesAsExactLiterals() {
    assertThat(BuildOption.define("X", 1e-10f)).hasToString("-D X=1.0E-10f");
    assertThat(BuildOption.define("X", Float.NEGATIVE_INFINITY)).hasToString("-D X=(-INFINITY)");
    assertThat(BuildOption.define("X", Unsigned.of(-1L)))
        .hasToString("-D X=18446744073709551615UL");
    assertThat(BuildOption.define("T", Scalar.DOUBLE.vector(2))).hasToString("-D T=double2");
    assertThatIllegalArgumentException().isThrownBy(() -> BuildOption.define("A B"));
    assertThatIllegalArgumentException().isThrownBy(() -> BuildOption.define("A", "1\n#error"));
  }

  @Test
  void anArrayTypeHasASizeThatALongHolds() {
    for (long length : new long[] {-1, (1L << 62) + 1}) {
      assertThatIllegalArgumentException().isThrownBy(() -> new DataType.Array(Scalar.INT, length));
    }
  }

  @Test
  void localMemoryIsAValue() {
    assertThat(Local.of(4))
        .isEqualTo(Local.of(4))
        .hasSameHashCodeAs(Local.of(4))
        .isNotEqualTo(Local.ofBytes(4));
  }
}
