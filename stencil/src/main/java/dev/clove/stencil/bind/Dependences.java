package dev.clove.stencil.bind;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Decides what is legal: whether a statement may run in place, and whether two may share a kernel.
 *
 * <p>A kernel runs the points that have the same counters in one work-item, in the order of their
 * statements, and promises no other order. So a hazard is harmless exactly if it only ever joins
 * points with the same counters. Two accesses meet where a linear Diophantine equation has a
 * solution within the bounds on every axis. That is exact unless a read repeats an index, where it
 * is safe.
 */
public final class Dependences {
  /** Which points of two boxes touch the same cell. */
  enum Meeting {
    NEVER,
    SAME_COUNTERS,
    ACROSS_POINTS
  }

  private Dependences() {}

  /** Whether it makes no difference to write each point at once, one box after another. */
  public static boolean mayRunInPlace(Action.Update update) {
    List<Box> boxes = update.boxes();
    for (int writer = 0; writer < boxes.size(); writer++) {
      for (int reader = writer; reader < boxes.size(); reader++) {
        Meeting meeting =
            reads(update.target(), boxes.get(writer), update.formula(), boxes.get(reader));

        if (meeting == Meeting.ACROSS_POINTS
            || (meeting == Meeting.SAME_COUNTERS && writer < reader)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether two updates of the same rank, each of which runs in place, may share a kernel. */
  public static boolean mayFuse(Action.Update earlier, Action.Update later) {
    for (Box first : earlier.boxes()) {
      for (Box second : later.boxes()) {
        Meeting readAfterWrite = reads(earlier.target(), first, later.formula(), second);
        Meeting writeAfterRead = reads(later.target(), second, earlier.formula(), first);
        Meeting writeAfterWrite =
            meet(earlier.target(), first, Value.Load.here(later.target()), second);
        if (List.of(readAfterWrite, writeAfterRead, writeAfterWrite)
            .contains(Meeting.ACROSS_POINTS)) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * Whether one kernel may write every cell of these boxes, some of them back as they were. No two
   * work-items may then share a cell, even where a row runs past its end into the next.
   */
  public static boolean mayRewrite(Store target, List<Box> boxes) {
    int last = target.layout().rank() - 1;
    long first = boxes.stream().mapToLong(box -> box.axis(last).start()).min().orElseThrow();
    return areDisjoint(boxes)
        && (last == 0
            || boxes.stream()
                .allMatch(box -> box.axis(last).last() - first < target.layout().stride(last - 1)));
  }

  static boolean areDisjoint(List<Box> boxes) {
    return IntStream.range(0, boxes.size())
        .allMatch(
            i -> boxes.subList(0, i).stream().noneMatch(other -> overlap(boxes.get(i), other)));
  }

  private static boolean overlap(Box first, Box second) {
    return IntStream.range(0, first.rank())
        .allMatch(
            axis ->
                meet(
                        first.axis(axis),
                        Subscript.index(axis).overCounters(second),
                        second.axis(axis).count())
                    != Meeting.NEVER);
  }

  private static Meeting reads(Store target, Box written, Formula formula, Box reading) {
    return formula.value().loads().stream()
        .map(load -> meet(target, written, load, reading))
        .reduce(Meeting.NEVER, Dependences::worse);
  }

  static Meeting meet(Store target, Box written, Value.Load load, Box reading) {
    if (!load.store().equals(target)) {
      return Meeting.NEVER;
    }
    Meeting result =
        written.rank() == reading.rank() ? Meeting.SAME_COUNTERS : Meeting.ACROSS_POINTS;
    for (int axis = 0; axis < written.rank(); axis++) {
      Subscript subscript = load.subscripts().get(axis);
      int along = subscript.isConstant() && axis < reading.rank() ? axis : subscript.axis();
      Meeting meeting =
          meet(written.axis(axis), subscript.overCounters(reading), reading.axis(along).count());
      if (meeting == Meeting.NEVER) {
        return meeting;
      }
      result = worse(result, along == axis ? meeting : Meeting.ACROSS_POINTS);
    }
    return result;
  }

  /**
   * Solves {@code written(n) = subscript(m)} for {@code 0 <= m < count}. With {@code m = divisor *
   * q + r}, the subscript is linear in q for each remainder r.
   */
  private static Meeting meet(Progression written, Subscript subscript, long count) {
    Meeting result = Meeting.NEVER;
    long a = written.step();
    long b = subscript.scale();
    long divisor = subscript.divisor();
    for (long r = 0; r < Math.min(divisor, count); r++) {
      long c = subscript.at(r) - written.start();
      Progression solutions = solve(a, written.count(), b, Math.ceilDiv(count - r, divisor), c);
      if (solutions.count() > 0) {
        // n - m is linear in q, so it is always 0 if it is at both ends.
        for (long q : new long[] {solutions.start(), solutions.last()}) {
          result =
              worse(
                  result,
                  (b * q + c) / a == divisor * q + r
                      ? Meeting.SAME_COUNTERS
                      : Meeting.ACROSS_POINTS);
        }
      }
    }
    return result;
  }

  /** The {@code 0 <= q < qs} for which {@code a n = b q + c} has a solution {@code 0 <= n < ns}. */
  private static Progression solve(long a, long ns, long b, long qs, long c) {
    long most = a * (ns - 1);
    long gcd = BigInteger.valueOf(a).gcd(BigInteger.valueOf(b)).longValueExact();
    if (c % gcd != 0 || (b == 0 && (c < 0 || c > most))) {
      return new Progression(0, 1, 0);
    }
    long low = b == 0 ? 0 : Math.max(0, Math.ceilDiv(b > 0 ? -c : most - c, b));
    long high = b == 0 ? qs - 1 : Math.min(qs - 1, Math.floorDiv(b > 0 ? most - c : -c, b));
    long period = a / gcd;
    BigInteger modulus = BigInteger.valueOf(period);
    long residue =
        BigInteger.valueOf(b / gcd)
            .modInverse(modulus)
            .multiply(BigInteger.valueOf(-c / gcd))
            .mod(modulus)
            .longValueExact();
    long first = low + Math.floorMod(residue - low, period);
    return new Progression(first, period, Math.floorDiv(high - first, period) + 1);
  }

  private static Meeting worse(Meeting first, Meeting second) {
    return first.compareTo(second) >= 0 ? first : second;
  }
}
