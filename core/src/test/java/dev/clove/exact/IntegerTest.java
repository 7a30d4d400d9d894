package dev.clove.exact;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.clove.Numbers;
import dev.clove.Scalar;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Integer operators and built-ins on every pair of edge values. */
@ParameterizedClass
@CsvSource({
  "CHAR, 1", "UCHAR, 1", "SHORT, 1", "USHORT, 1", "INT, 1", "UINT, 1", "LONG, 1", "ULONG, 1",
  "CHAR, 4", "UCHAR, 3", "SHORT, 2", "USHORT, 4", "INT, 4", "UINT, 2", "LONG, 2", "ULONG, 2"
})
class IntegerTest {
  /** An exact result, which is then wrapped; null where it is not defined. */
  private interface Reference {
    BigInteger of(BigInteger a, BigInteger b, BigInteger c);
  }

  @Parameter(0)
  Scalar type;

  @Parameter(1)
  int width;

  @Test
  void builtInsAndVaryingDivisors() {
    long[] edges = edges();
    int n = edges.length;
    var table =
        new Table(
            type,
            width,
            List.of(
                IntStream.range(0, n * n).mapToLong(i -> edges[i % n]).toArray(),
                IntStream.range(0, n * n).mapToLong(i -> edges[i / n]).toArray(),
                new SplittableRandom(1)
                    .ints((long) n * n, 0, n)
                    .mapToLong(i -> edges[i])
                    .toArray()));
    int bits = Numbers.bits(type);
    // A scalar is promoted to int before it is shifted.
    int countMask = (width == 1 ? Math.max(bits, 32) : bits) - 1;
    Scalar unsigned = Numbers.INTEGERS.get(Numbers.INTEGERS.indexOf(type) | 1);
    add(table, "a / b", (a, b, _) -> divide(a, b, BigInteger::divide));
    add(table, "a % b", (a, b, _) -> divide(a, b, BigInteger::remainder));
    add(table, "a << b", (a, b, _) -> a.shiftLeft(b.intValue() & countMask));
    add(table, "a >> b", (a, b, _) -> a.shiftRight(b.intValue() & countMask));
    add(table, unsigned, "abs(a)", (a, _, _) -> a.abs());
    add(table, unsigned, "abs_diff(a, b)", (a, b, _) -> a.subtract(b).abs());
    add(table, "add_sat(a, b)", (a, b, _) -> Numbers.saturate(type, a.add(b)));
    add(table, "sub_sat(a, b)", (a, b, _) -> Numbers.saturate(type, a.subtract(b)));
    add(table, "hadd(a, b)", (a, b, _) -> a.add(b).shiftRight(1));
    add(table, "rhadd(a, b)", (a, b, _) -> a.add(b).add(ONE).shiftRight(1));
    add(table, "min(a, b)", (a, b, _) -> a.min(b));
    add(table, "max(a, b)", (a, b, _) -> a.max(b));
    add(table, "clamp(a, b, c)", (a, b, c) -> b.compareTo(c) > 0 ? null : a.max(b).min(c));
    add(table, "mul_hi(a, b)", (a, b, _) -> a.multiply(b).shiftRight(bits));
    add(table, "mad_hi(a, b, c)", (a, b, c) -> a.multiply(b).shiftRight(bits).add(c));
    add(table, "mad_sat(a, b, c)", (a, b, c) -> Numbers.saturate(type, a.multiply(b).add(c)));
    add(table, "clz(a)", (a, _, _) -> BigInteger.valueOf(bits - pattern(a).bitLength()));
    add(table, "popcount(a)", (a, _, _) -> BigInteger.valueOf(pattern(a).bitCount()));
    add(
        table,
        "rotate(a, b)",
        (a, b, _) ->
            pattern(a)
                .shiftLeft(bits)
                .or(pattern(a))
                .shiftRight(bits - (b.intValue() & (bits - 1))));
    if (bits < 64) {
      Scalar wide = Numbers.INTEGERS.get(Numbers.INTEGERS.indexOf(type) + 2);
      add(
          table,
          wide,
          "upsample(a, as_" + unsigned + table.suffix() + "(b))",
          (a, b, _) -> a.shiftLeft(bits).or(pattern(b)));
    }
    if (bits == 32) {
      add(table, "mul24(a >> 8, b >> 8)", (a, b, _) -> a.shiftRight(8).multiply(b.shiftRight(8)));
      add(
          table,
          "mad24(a >> 8, b >> 8, c)",
          (a, b, c) -> a.shiftRight(8).multiply(b.shiftRight(8)).add(c));
    }
    table.check();
  }

  @Test
  void constantAndUniformDivisors() {
    long[] edges = edges();
    long[] divisors =
        IntStream.range(0, edges.length)
            .filter(i -> width == 1 || i % 4 == 1)
            .mapToLong(i -> edges[i])
            .filter(bits -> bits != 0)
            .toArray();
    long[] dividends =
        LongStream.concat(
                LongStream.of(edges), LongStream.of(divisors).flatMap(this::nearMultiples))
            .distinct()
            .toArray();
    var table = new Table(type, width, List.of(dividends));
    for (int i = 0; i < edges.length; i++) {
      long bits = edges[i];
      if (LongStream.of(divisors).anyMatch(divisor -> divisor == bits)) {
        BigInteger b = Numbers.integer(type, bits);
        String vector = "(" + type + table.suffix() + ")";
        for (String operand :
            List.of("%s(%s)0x%x".formatted(vector, type, bits), vector + "all_a[" + i + "]")) {
          add(table, "a / " + operand, (a, _, _) -> divide(a, b, BigInteger::divide));
          add(table, "a % " + operand, (a, _, _) -> divide(a, b, BigInteger::remainder));
        }
      }
    }
    table.check();
  }

  /** Where an estimated quotient is most likely to be one out. */
  private LongStream nearMultiples(long bits) {
    BigInteger divisor = Numbers.integer(type, bits);
    return Stream.of(Numbers.max(type), Numbers.min(type), Numbers.max(type).shiftRight(16))
        .map(limit -> limit.subtract(limit.remainder(divisor)))
        .flatMap(multiple -> Stream.of(multiple.subtract(ONE), multiple, multiple.add(ONE)))
        .mapToLong(value -> Numbers.wrap(type, value));
  }

  /** The small ones come first, so that some batches of lanes hold nothing large. */
  private long[] edges() {
    var values = new ArrayList<BigInteger>();
    LongStream.of(0, 1, 2, 3, 5, 7, 10, 64, 641)
        .forEach(small -> values.add(BigInteger.valueOf(small)));
    int bits = Numbers.bits(type);
    for (int power :
        bits == 64
            ? new int[] {31, 32, 48, 53, 63}
            : new int[] {bits / 2, bits * 3 / 4, bits - 1}) {
      BigInteger centre = ONE.shiftLeft(power);
      values.addAll(List.of(centre.subtract(ONE), centre, centre.add(ONE)));
    }
    LongStream.of(-1, -2, -3, -7, -64, 0x5555_5555_5555_5555L, 0x9e37_79b9_7f4a_7c15L)
        .forEach(other -> values.add(BigInteger.valueOf(other)));
    return values.stream().mapToLong(value -> Numbers.wrap(type, value)).distinct().toArray();
  }

  /** A zero divisor and an overflow give some value, and no exception. */
  private BigInteger divide(BigInteger a, BigInteger b, BinaryOperator<BigInteger> operation) {
    return b.equals(ZERO) || a.divide(b).compareTo(Numbers.max(type)) > 0
        ? null
        : operation.apply(a, b);
  }

  private BigInteger pattern(BigInteger value) {
    return value.mod(ONE.shiftLeft(Numbers.bits(type)));
  }

  private void add(Table table, String expression, Reference reference) {
    add(table, type, expression, reference);
  }

  private void add(Table table, Scalar result, String expression, Reference reference) {
    table.expression(
        result,
        expression,
        row -> {
          var operands =
              IntStream.range(0, 3)
                  .mapToObj(i -> Numbers.integer(type, row[i % row.length]))
                  .toList();
          BigInteger exact = reference.of(operands.get(0), operands.get(1), operands.get(2));
          return exact == null
              ? OptionalLong.empty()
              : OptionalLong.of(Numbers.wrap(result, exact));
        });
  }
}
