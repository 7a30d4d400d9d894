package dev.clove.fuzz;

import java.util.List;

/**
 * An expression of type int, uint, long or ulong whose value is known to lie in a range.
 *
 * @param uniform whether all the work-items of a group get the same value
 */
record Bounded(Code code, Type type, long min, long max, boolean uniform) {
  static Bounded of(
      Type type, long min, long max, boolean uniform, String template, Code... parts) {
    String simplest = literal(type, Math.clamp(1, min, max));
    return new Bounded(new Code(template, List.of(parts), null, simplest), type, min, max, uniform);
  }

  static Bounded constant(Type type, long value) {
    return of(type, value, value, true, literal(type, value));
  }

  private static String literal(Type type, long value) {
    String text = value + (type.isSigned() ? "" : "u") + (type.bits() == 64 ? "l" : "");
    return value < 0 ? "(" + text + ")" : text;
  }

  boolean within(long least, long most) {
    return min >= least && max <= most;
  }
}
