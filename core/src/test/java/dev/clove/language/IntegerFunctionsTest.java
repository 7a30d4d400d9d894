package dev.clove.language;

import static java.math.BigInteger.ONE;

import dev.clove.Numbers;
import dev.clove.Scalar;
import dev.clove.TestDevices.Target;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The integer built-ins, against arithmetic without bounds. */
class IntegerFunctionsTest {
  private interface Exact {
    BigInteger of(BigInteger a, BigInteger b, BigInteger c);
  }

  private Table table;
  private Scalar type;

  @ParameterizedTest
  @CsvSource({"CPU_VECTOR, 1", "CPU_SCALAR, 1", "CPU_VECTOR, 4", "CPU_SCALAR, 3"})
  void everyFunctionIsExactAtTheEdges(Target target, int width) {
    for (Scalar integer : Numbers.INTEGERS) {
      type = integer;
      table = new Table(type, width);
      expectations();
      table.check(target, rows());
    }
  }

  private void expectations() {
    int bits = Numbers.bits(type);
    BigInteger modulus = ONE.shiftLeft(bits);
    Scalar unsigned = Numbers.INTEGERS.get(Numbers.INTEGERS.indexOf(type) | 1);
    expect("abs(a)", unsigned, (a, _, _) -> a.abs());
    expect("abs_diff(a, b)", unsigned, (a, b, _) -> a.subtract(b).abs());
    expect("add_sat(a, b)", type, (a, b, _) -> saturate(a.add(b)));
    expect("sub_sat(a, b)", type, (a, b, _) -> saturate(a.subtract(b)));
    expect("mad_sat(a, b, c)", type, (a, b, c) -> saturate(a.multiply(b).add(c)));
    expect("hadd(a, b)", type, (a, b, _) -> a.add(b).shiftRight(1));
    expect("rhadd(a, b)", type, (a, b, _) -> a.add(b).add(ONE).shiftRight(1));
    expect("clamp(a, min(b, c), max(b, c))", type, (a, b, c) -> a.max(b.min(c)).min(b.max(c)));
    expect("mad_hi(a, b, c)", type, (a, b, c) -> a.multiply(b).shiftRight(bits).add(c));
    expect(
        "clz(a)", type, (a, _, _) -> BigInteger.valueOf(bits - (long) a.mod(modulus).bitLength()));
    expect("popcount(a)", type, (a, _, _) -> BigInteger.valueOf(a.mod(modulus).bitCount()));
    expect("bitselect(a, b, c)", type, (a, b, c) -> a.andNot(c).or(b.and(c)));
    expect(
        "rotate(a, b)",
        type,
        (a, b, _) -> {
          BigInteger shifted = a.mod(modulus).shiftLeft(b.intValue() & (bits - 1));
          return shifted.or(shifted.shiftRight(bits));
        });
    if (bits < 64) {
      Scalar wide = Numbers.INTEGERS.get(Numbers.INTEGERS.indexOf(type) + 2);
      String call = "upsample(a, as_" + unsigned + table.suffix() + "(b))";
      expect(call, wide, (a, b, _) -> a.shiftLeft(bits).or(b.mod(modulus)));
    }
    if (bits == 32) {
      expect(
          "mad24(a >> 8, b >> 8, c)",
          type,
          (a, b, c) -> a.shiftRight(8).multiply(b.shiftRight(8)).add(c));
    }
  }

  private void expect(String call, Scalar result, Exact exact) {
    table.expect(
        call,
        result,
        row ->
            exact
                .of(
                    Numbers.integer(type, row[0]),
                    Numbers.integer(type, row[1]),
                    Numbers.integer(type, row[2]))
                .longValue());
  }

  private BigInteger saturate(BigInteger value) {
    return value.max(Numbers.min(type)).min(Numbers.max(type));
  }

  private List<long[]> rows() {
    long top = 1L << (Numbers.bits(type) - 1);
    long[] edges = {0, 1, 2, -1, -2, top, top - 1, top + 1, 1L << (Numbers.bits(type) / 2)};
    List<long[]> rows = new ArrayList<>();
    Random random = new Random(1);
    for (long a : edges) {
      for (long b : edges) {
        rows.add(random.longs(3).map(bits -> bits >> random.nextInt(64)).toArray());
        for (long c : edges) {
          rows.add(new long[] {a, b, c});
        }
      }
    }
    return rows;
  }
}
