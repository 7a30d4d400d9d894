package dev.clove.fuzz;

import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;

/**
 * Arithmetic on ids, arguments and loop counters, as kernels write it. Ranges are tracked, so
 * signed operations need no guard and an index is only wrapped or clamped where it has to be.
 */
final class Indices {
  private static final List<Type> TYPES =
      List.of(Type.INT, Type.INT, Type.UINT, Type.LONG, Type.ULONG);

  /** No 64-bit value gets near enough to overflow to confuse the tracking. */
  private static final long LIMIT = 1L << 44;

  private final Dice dice;

  Indices(Dice dice) {
    this.dice = dice;
  }

  Bounded any(Scope scope, boolean uniform) {
    return any(scope, uniform, dice.among(0, 1, 1, 2, 2, 3, 4));
  }

  private Bounded any(Scope scope, boolean uniform, int depth) {
    if (depth == 0) {
      Bounded leaf =
          dice.pick(scope.integers.stream().filter(x -> x.uniform() == uniform).toList());
      return dice.oneIn(3) ? cast(leaf, dice.pick(TYPES)) : leaf;
    }
    Bounded left = any(scope, uniform, depth - 1);
    if (dice.oneIn(10)) {
      return cast(left, dice.pick(TYPES));
    }
    if (!scope.maps.isEmpty() && dice.oneIn(12)) {
      Place map = dice.pick(scope.maps);
      Code index = fit(left, map.length()).code();
      return Bounded.of(map.type(), 0, map.length() - 1, left.uniform(), map.template(), index);
    }
    Bounded right =
        dice.oneIn(3)
            ? cast(any(scope, uniform || dice.oneIn(2), dice.below(depth)), left.type())
            : Bounded.constant(
                left.type(),
                dice.among(1, 1, 2, 2, 3, 4, 4, 5, 7, 8, 8, 12, 15, 16, 31, 32, 48, 64));
    return dice.oneIn(6) ? combine(right, left) : combine(left, right);
  }

  /** An index of an array of this length. */
  Code below(Scope scope, int length) {
    if (length == 1 || dice.oneIn(length < 10 ? 3 : 12)) {
      return Bounded.constant(Type.INT, dice.below(length)).code();
    }
    return fit(any(scope, dice.oneIn(5)), length).code();
  }

  /** Brings a value into {@code [0, length)}. */
  Bounded fit(Bounded x, int length) {
    Type type = x.type();
    int last = length - 1;
    String template;
    if (x.within(0, last)) {
      if (!dice.oneIn(5)) {
        return x;
      }
      return Bounded.of(
          type, last - x.max(), last - x.min(), x.uniform(), "(" + last + " - @0)", x.code());
    } else if (x.max() - x.min() <= last) {
      template = "(@0 - " + Bounded.constant(type, x.min()).code() + ")";
    } else if (x.min() < last && x.max() > 0 && x.max() < 4L * length && dice.oneIn(2)) {
      template =
          dice.pick(
              "clamp(@0, (T)0, (T)L)",
              "min(max(@0, (T)0), (T)L)",
              "(@0 < 1 ? 0 : @0 > L ? L : @0)");
    } else if (dice.oneIn(3)) {
      template = "(@0 & " + (Integer.highestOneBit(length) - 1) + ")";
    } else {
      template = x.min() >= 0 ? "(@0 % N)" : "((@0 % N + N) % N)";
    }
    String text =
        template.replace("T", type.toString()).replace("L", "" + last).replace("N", "" + length);
    return Bounded.of(type, 0, last, x.uniform(), text, x.code());
  }

  /** A test that some values pass and some fail. */
  Code condition(Scope scope, boolean uniform) {
    Bounded x = any(scope, uniform);
    if (x.max() - x.min() > 2000 || dice.oneIn(5)) {
      return Code.condition(
          dice.pick("(@0 & 1)", "(@0 % 3 == 0)", "(@0 % 5 != 1)", "!(@0 & 16)"), x.code());
    }
    long bound = x.min() + dice.below((int) (x.max() - x.min()) + 1);
    Bounded other =
        dice.oneIn(4)
            ? cast(any(scope, uniform || dice.oneIn(2)), x.type())
            : Bounded.constant(
                x.type(), dice.oneIn(2) ? bound : (bound & -8) - (bound > 8 ? dice.below(2) : 0));
    String operator = dice.pick("<", "<", "<=", ">", ">=", "==", "!=");
    return Code.condition("(@0 " + operator + " @1)", x.code(), other.code());
  }

  /** The value as another type, unless that would take it out of the range that is tracked. */
  private static Bounded cast(Bounded x, Type type) {
    if (x.type().equals(type)) {
      return x;
    }
    String template = "((" + type + ")@0)";
    if (x.within(least(type), most(type))) {
      return Bounded.of(type, x.min(), x.max(), x.uniform(), template, x.code());
    }
    return type.equals(Type.UINT)
        ? Bounded.of(type, 0, most(type), x.uniform(), template, x.code())
        : Bounded.of(type, 0, 1023, x.uniform(), "((" + type + ")@0 & 1023)", x.code());
  }

  private Bounded combine(Bounded a, Bounded b) {
    boolean natural = a.min() >= 0 && b.min() >= 0;
    long ones = 2 * Long.highestOneBit(Math.max(a.max(), b.max()) | 1) - 1;
    return switch (dice.below(14)) {
      case 0, 1 -> corners(a, "(@0 - @1)", b, (x, y) -> x - y);
      case 2, 3 -> b.within(-1 << 16, 1 << 16) ? corners(a, "(@0 * @1)", b, (x, y) -> x * y) : a;
      case 4 -> b.min() > 0 ? corners(a, "(@0 / @1)", b, (x, y) -> x / y) : a;
      case 5 ->
          b.min() > 0 ? result(a, "(@0 % @1)", b, a.min() < 0 ? 1 - b.max() : 0, b.max() - 1) : a;
      case 6 -> b.within(0, 8) ? corners(a, "(@0 >> @1)", b, (x, y) -> x >> y) : a;
      case 7 -> b.within(0, 8) && natural ? corners(a, "(@0 << @1)", b, (x, y) -> x << y) : a;
      case 8 -> b.min() >= 0 ? result(a, "(@0 & @1)", b, 0, b.max()) : a;
      case 9 ->
          natural ? result(a, dice.pick("(@0 ^ @1)", "(@0 | @1)", "(@0 & ~@1)"), b, 0, ones) : a;
      case 10 ->
          dice.oneIn(2)
              ? corners(a, "min(@0, @1)", b, Math::min)
              : corners(a, "max(@0, @1)", b, Math::max);
      default -> corners(a, "(@0 + @1)", b, Long::sum);
    };
  }

  /** An operation that takes its extremes at those of its operands. */
  private static Bounded corners(
      Bounded a, String template, Bounded b, LongBinaryOperator operation) {
    var extremes =
        LongStream.of(a.min(), a.max())
            .flatMap(x -> LongStream.of(b.min(), b.max()).map(y -> operation.applyAsLong(x, y)))
            .summaryStatistics();
    return result(a, template, b, extremes.getMin(), extremes.getMax());
  }

  /** The operation, or just {@code a} if it might overflow. A uint wraps. */
  private static Bounded result(Bounded a, String template, Bounded b, long min, long max) {
    Type type = a.type();
    boolean uniform = a.uniform() && b.uniform();
    if (min >= least(type) && max <= most(type)) {
      return Bounded.of(type, min, max, uniform, template, a.code(), b.code());
    }
    return type.equals(Type.UINT)
        ? Bounded.of(type, 0, most(type), uniform, template, a.code(), b.code())
        : a;
  }

  private static long least(Type type) {
    return type.isSigned() ? -most(type) : 0;
  }

  private static long most(Type type) {
    return type.bits() == 64 ? LIMIT : type.isSigned() ? Integer.MAX_VALUE : 0xffff_ffffL;
  }
}
