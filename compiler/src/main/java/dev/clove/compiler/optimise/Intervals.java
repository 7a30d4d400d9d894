package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Type;
import org.jspecify.annotations.Nullable;

/** Arithmetic on {@link Facts}. A result that may wrap is known only by its low zeros. */
final class Intervals {
  private Intervals() {}

  /** Whether values of this type have facts. */
  static boolean tracks(Type type) {
    return type.kind().isInteger() || (type.kind() == Kind.BOOL && type.width() > 0);
  }

  static boolean isExact(Facts facts) {
    return facts.min() == facts.max();
  }

  /** The facts of a value of {@code kind} that, but for wrapping, lies in this interval. */
  static Facts of(Kind kind, long min, long max, int lowZeros) {
    if (lowZeros >= kind.bits()) {
      return Facts.exactly(0);
    }
    Facts all = Facts.unknown(kind);
    boolean fits = min >= all.min() && max <= all.max();
    long low = fits ? min : all.min();
    long high = fits ? max : all.max();
    long mask = (1L << lowZeros) - 1;
    long first = (low + mask) & ~mask;
    long last = high & ~mask;
    if (first >= low && first <= last) {
      low = first;
      high = last;
    }
    return low == high ? Facts.exactly(low) : new Facts(low, high, lowZeros);
  }

  static Facts any(Kind kind, int lowZeros) {
    return of(kind, Long.MIN_VALUE, Long.MAX_VALUE, lowZeros);
  }

  static Facts join(Facts a, Facts b) {
    return new Facts(
        Math.min(a.min(), b.min()),
        Math.max(a.max(), b.max()),
        Math.min(a.lowZeros(), b.lowZeros()));
  }

  /** What follows from both. Facts that contradict, which no run can meet, leave the first. */
  static Facts meet(Kind kind, Facts a, Facts b) {
    long min = Math.max(a.min(), b.min());
    long max = Math.min(a.max(), b.max());
    int lowZeros = Math.max(a.lowZeros(), b.lowZeros());
    boolean same = min == a.min() && max == a.max() && lowZeros == a.lowZeros();
    return same || min > max ? a : of(kind, min, max, lowZeros);
  }

  /** The facts of ADD, SUB, MUL or SHL, or null if it may wrap as a signed operation. */
  static @Nullable Facts unwrapped(Arithmetic op, Kind kind, Facts a, Facts b) {
    long min;
    long max;
    switch (op) {
      case ADD -> {
        if (sumOverflows(a.min(), b.min()) || sumOverflows(a.max(), b.max())) {
          return null;
        }
        min = a.min() + b.min();
        max = a.max() + b.max();
      }
      case SUB -> {
        if (differenceOverflows(a.min(), b.max()) || differenceOverflows(a.max(), b.min())) {
          return null;
        }
        min = a.min() - b.max();
        max = a.max() - b.min();
      }
      case MUL -> {
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
        for (int corner = 0; corner < 4; corner++) {
          long x = corner < 2 ? a.min() : a.max();
          long y = corner % 2 == 0 ? b.min() : b.max();
          if (Math.multiplyHigh(x, y) != (x * y) >> 63) {
            return null;
          }
          min = Math.min(min, x * y);
          max = Math.max(max, x * y);
        }
      }
      case SHL -> {
        Facts count = shiftCount(kind, b);
        return count.max() > 62
            ? null
            : unwrapped(
                Arithmetic.MUL,
                kind,
                a,
                new Facts(1L << count.min(), 1L << count.max(), (int) count.min()));
      }
      default -> throw new IllegalArgumentException(op + " does not wrap");
    }
    return kind.normalise(min) == min && kind.normalise(max) == max
        ? of(kind, min, max, lowZeros(op, kind, a, b))
        : null;
  }

  /** The facts of ADD, SUB, MUL or SHL. */
  static Facts wrapping(Arithmetic op, Kind kind, Facts a, Facts b) {
    Facts unwrapped = unwrapped(op, kind, a, b);
    return unwrapped != null ? unwrapped : any(kind, lowZeros(op, kind, a, b));
  }

  /** The number of places by which a shift moves. */
  static Facts shiftCount(Kind kind, Facts count) {
    return count.within(0, kind.bits() - 1L) ? count : new Facts(0, kind.bits() - 1L, 0);
  }

  /** A mask of the bits that may be set. */
  static long possibleBits(Facts facts) {
    if (isExact(facts)) {
      return facts.min();
    }
    return (facts.min() < 0 ? -1 : ones(facts.max())) & (-1L << facts.lowZeros());
  }

  /** The least {@code 2^k - 1} that is at least {@code value}, which is not negative. */
  static long ones(long value) {
    return value == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(value);
  }

  private static int lowZeros(Arithmetic op, Kind kind, Facts a, Facts b) {
    return switch (op) {
      case MUL -> a.lowZeros() + b.lowZeros();
      case SHL -> a.lowZeros() + (int) shiftCount(kind, b).min();
      default -> Math.min(a.lowZeros(), b.lowZeros());
    };
  }

  private static boolean sumOverflows(long a, long b) {
    return ((a ^ (a + b)) & (b ^ (a + b))) < 0;
  }

  private static boolean differenceOverflows(long a, long b) {
    return ((a ^ b) & (a ^ (a - b))) < 0;
  }
}
