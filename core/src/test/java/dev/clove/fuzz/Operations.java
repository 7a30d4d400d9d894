package dev.clove.fuzz;

/**
 * Templates of the operators and built-ins whose results are specified exactly. The operands and
 * the result have the type {@code $}.
 */
final class Operations {
  private Operations() {}

  static String real(Dice dice) {
    if (!dice.oneIn(3)) {
      return dice.pick(
          "(@0 + @1)", "(@0 + @1)", "(@0 - @1)", "(@0 * @1)", "(@0 / @1)", "(@0 * @1 + @2)");
    }
    return dice.pick(
        "(-@0)",
        "fabs(@0)",
        "floor(@0)",
        "ceil(@0)",
        "trunc(@0)",
        "rint(@0)",
        "round(@0)",
        "sqrt(fabs(@0))",
        "fma(@0, @1, @2)",
        "step(@0, @1)",
        "(@0 < @1 ? @0 : @1)",
        "copysign(@0, isnan(@1) ? ($)1 : @1)",
        // Adding zero hides which of two zeros was chosen.
        "(fmin(@0, @1) + ($)0)",
        "(fmax(@0, @1) + ($)0)");
  }

  static String integer(Dice dice, Type type) {
    String template =
        switch (dice.below(10)) {
          case 0, 1, 2, 3 -> wrapping(type, dice.pick("+", "+", "-", "*"));
          case 4 -> dice.pick("@0 ^ @1", "@0 ^ @1", "@0 & @1", "@0 | @1", "~@0");
          case 5 -> shift(dice, type);
          case 6 -> "@0 " + dice.pick("/ ", "% ") + divisor(dice, type);
          default -> builtIn(dice, type);
        };
    return type.isVector() || type.bits() >= 32 ? "(" + template + ")" : "(($)(" + template + "))";
  }

  private static String wrapping(Type type, String operator) {
    if (!type.isVector() && type.bits() < 32) {
      return (operator.equals("*") ? "(uint)@0 " : "@0 ") + operator + " @1";
    }
    return type.isSigned()
        ? "as_$(as_%1$s(@0) %2$s as_%1$s(@1))".formatted(type.unsigned(), operator)
        : "@0 " + operator + " @1";
  }

  private static String shift(Dice dice, Type type) {
    String count = dice.oneIn(2) ? "@1" : Integer.toString(dice.below(type.bits()));
    return dice.oneIn(2) ? "@0 >> " + count : "@0 << " + count;
  }

  private static String divisor(Dice dice, Type type) {
    if (dice.oneIn(2)) {
      int magnitude = dice.among(2, 3, 4, 5, 7, 8, 10, 16, 60, 64, 127);
      return "($)" + (type.isSigned() && dice.oneIn(4) ? -magnitude : magnitude);
    }
    return "(@1 == ($)0 || @1 == ($)-1 ? ($)3 : @1)";
  }

  private static String builtIn(Dice dice, Type type) {
    if (type.bits() == 32 && dice.oneIn(8)) {
      return dice.pick("mul24(@0 >> 17, @1 >> 17)", "mad24(@0 >> 18, @1 >> 18, @2 >> 2)");
    }
    if (type.bits() > 8 && dice.oneIn(16)) {
      Type half = type.integer(type.bits() / 2, type.isSigned());
      return "upsample(convert_%s(@0), convert_%s(@1))".formatted(half, half.unsigned());
    }
    return dice.pick(
        "min(@0, @1)",
        "max(@0, @1)",
        "clamp(@0, min(@1, @2), max(@1, @2))",
        "as_$(abs(($)(@0 | ($)1)))",
        "as_$(abs_diff(($)(@0 >> 1), ($)(@1 >> 1)))",
        "add_sat(@0, @1)",
        "sub_sat(@0, @1)",
        "hadd(@0, @1)",
        "rhadd(@0, @1)",
        "mul_hi(@0, @1)",
        "rotate(@0, @1)",
        "clz(@0)",
        "popcount(@0)",
        "bitselect(@0, @1, @2)",
        "select(@0, @1, @2)");
  }
}
