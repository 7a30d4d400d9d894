package dev.clove.fuzz;

import static dev.clove.fuzz.Code.value;

import dev.clove.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Expressions without side effects. No signed operation overflows, no divisor is zero, and no bit
 * of a NaN reaches another value.
 */
final class Expressions {
  /** A helper function that returns a type, and how to call it. */
  record Helper(Type result, Function<Scope, Code> call) {}

  final List<Helper> helpers = new ArrayList<>();
  private final Dice dice;
  private final Indices indices;
  private final List<Type> palette;

  /** The {@code palette} holds the types that this kernel mostly works in. */
  Expressions(Dice dice, Indices indices, List<Type> palette) {
    this.dice = dice;
    this.indices = indices;
    this.palette = palette;
  }

  Type type() {
    return dice.pick(palette);
  }

  Code of(Scope scope, Type type) {
    return of(scope, type, dice.among(1, 1, 2, 2, 3));
  }

  Code of(Scope scope, Type type, int depth) {
    if (depth <= 0) {
      return leaf(scope, type);
    }
    return switch (dice.below(12)) {
      case 0, 1 -> {
        Type other = dice.oneIn(4) ? new Type(dice.pick(Type.SCALARS), type.width()) : type();
        yield convert(of(scope, other, depth - 1), other, type);
      }
      case 2 -> choice(scope, type, depth);
      case 3 -> dice.oneIn(2) ? reinterpreted(scope, type, depth) : call(scope, type, depth);
      case 4, 5 -> type.isVector() ? composed(scope, type, depth) : arithmetic(scope, type, depth);
      default -> arithmetic(scope, type, depth);
    };
  }

  Code access(Scope scope, Place place) {
    if (!place.template().contains("@0")) {
      return Code.fixed(place.template());
    }
    Code index =
        place.length() > 1 && dice.oneIn(8)
            ? Code.fixed("@0 % " + place.length(), leaf(scope, Type.UINT))
            : indices.below(scope, place.length());
    return Code.fixed(place.template(), index);
  }

  private Code leaf(Scope scope, Type type) {
    if (dice.oneIn(10)) {
      Bounded integer = indices.any(scope, dice.oneIn(3));
      return convert(integer.code(), integer.type(), type);
    }
    List<Place> exact = scope.places.stream().filter(place -> place.type().equals(type)).toList();
    Place place = dice.pick(exact.isEmpty() || dice.oneIn(5) ? scope.places : exact);
    if (place.isArray()
        && type.isVector()
        && place.type().equals(type.element())
        && place.length() >= type.width()) {
      Code start = indices.below(scope, place.length() - type.width() + 1);
      return value(type, "vload" + type.width() + "(0, " + place.arrayName() + " + @0)", start);
    }
    return convert(value(place.type(), "@0", access(scope, place)), place.type(), type);
  }

  Code literal(Type type) {
    if (type.isVector() && dice.oneIn(2)) {
      var components = Stream.generate(() -> number(type)).limit(type.width()).toList();
      return value(type, "(($)(" + String.join(", ", components) + "))");
    }
    return value(type, "(($)" + number(type) + ")");
  }

  private String number(Type type) {
    if (type.isReal()) {
      return type.bits() == 32
          ? Float.toHexString((float) dice.real()) + "f"
          : Double.toHexString(dice.real());
    }
    long bits = dice.integer(type.bits()) & (-1L >>> (64 - type.bits()));
    return "(" + type.scalar() + ")0x" + Long.toHexString(bits);
  }

  /** Any type to any other, choosing or repeating components if the widths differ. */
  Code convert(Code code, Type from, Type to) {
    if (from.width() != to.width()) {
      if (!from.isVector()) {
        return value(to, "(($)(@0))", convert(code, from, to.element()));
      }
      Type picked = from.withWidth(to.width());
      return convert(value(picked, "@0" + swizzle(from, to.width(), false), code), picked, to);
    }
    if (from.equals(to)) {
      return code;
    }
    String rounding = dice.pick("", "", "", "_rte", "_rtz", "_rtp", "_rtn");
    if (from.isReal() && !to.isReal()) {
      if (to.bits() < 32 && dice.oneIn(2)) {
        return value(to, "convert_$_sat" + rounding + "(@0)", limited(code, from, -1e6, 1e6));
      }
      double most = Math.scalb(0.99, to.isSigned() ? to.bits() - 1 : to.bits());
      Code safe = limited(code, from, to.isSigned() ? -most : 0, most);
      return value(
          to, to.isVector() || dice.oneIn(2) ? "convert_$" + rounding + "(@0)" : "(($)@0)", safe);
    }
    if (!to.isReal() && dice.oneIn(6)) {
      return value(to, "convert_$_sat(@0)", code);
    }
    return value(to, to.isVector() || dice.oneIn(4) ? "convert_$(@0)" : "(($)@0)", code);
  }

  private static Code limited(Code code, Type type, double least, double most) {
    return Code.fixed(
        "fmin(fmax(@0, (%1$s)%2$sf), (%1$s)%3$sf)".formatted(type, (float) least, (float) most),
        code);
  }

  /** A selection of components, which are {@code distinct} if it is to be assigned to. */
  String swizzle(Type type, int count, boolean distinct) {
    if (2 * count == type.width() && dice.oneIn(2)) {
      return dice.pick(".lo", ".hi", ".even", ".odd");
    }
    boolean letters = type.width() <= 4 && count <= 4 && dice.oneIn(2);
    var names =
        new StringBuilder((letters ? "xyzw" : "0123456789abcdef").substring(0, type.width()));
    var text = new StringBuilder(letters ? "." : ".s");
    for (int i = 0; i < count; i++) {
      int chosen = dice.below(names.length());
      text.append(names.charAt(chosen));
      if (distinct) {
        names.deleteCharAt(chosen);
      }
    }
    return text.toString();
  }

  Code condition(Scope scope, int depth) {
    if (depth > 0 && dice.oneIn(4)) {
      String template = dice.pick("(@0 && @1)", "(@0 || @1)", "(!@0 || @1)", "(!@0 != !@1)");
      return Code.condition(template, condition(scope, depth - 1), condition(scope, depth - 1));
    }
    if (dice.oneIn(2)) {
      return indices.condition(scope, dice.oneIn(4));
    }
    Type type = type();
    String template = type.isVector() ? dice.pick("any(@0)", "all(@0)", "@0.s1") : "@0";
    return Code.condition(template, comparison(scope, type, depth - 1));
  }

  /** An int for scalars, and a mask for vectors. */
  private Code comparison(Scope scope, Type type, int depth) {
    String template = "(@0 " + dice.pick("<", "<=", ">", ">=", "<", ">", "==", "!=") + " @1)";
    if (dice.oneIn(4)) {
      template =
          type.isReal()
              ? dice.pick(
                  "isless(@0, @1)",
                  "isgreaterequal(@0, @1)",
                  "islessgreater(@0, @1)",
                  "isunordered(@0, @1)",
                  "isnan(@0)",
                  "isfinite(@0)",
                  "isinf(@0)",
                  "isnormal(@0)",
                  "(!(@0 < @1))")
              : dice.pick("((@0 & ($)1) == ($)0)", "(@0 && @1)", "(!(@0 & ($)4))");
    }
    return Code.fixed(
        template.replace("$", type.toString()),
        of(scope, type, depth),
        operand(scope, type, depth));
  }

  private Code operand(Scope scope, Type type, int depth) {
    return dice.oneIn(4) ? literal(type) : of(scope, type, depth - dice.below(2));
  }

  private Code choice(Scope scope, Type type, int depth) {
    Code a = of(scope, type, depth - 1);
    Code b = operand(scope, type, depth - 1);
    if (!type.isVector() || dice.oneIn(3)) {
      return value(type, "(($)(@0 ? @1 : @2))", condition(scope, depth - 1), a, b);
    }
    Type compared = dice.oneIn(2) ? type : type.unsigned();
    return value(
        type,
        dice.pick("(@0 ? @1 : @2)", "select(@1, @2, @0)"),
        comparison(scope, compared, depth - 1),
        a,
        b);
  }

  private Code call(Scope scope, Type type, int depth) {
    if (helpers.isEmpty() || scope.visits > 8) {
      return arithmetic(scope, type, depth);
    }
    Helper helper = dice.pick(helpers);
    return convert(helper.call().apply(scope), helper.result(), type);
  }

  /** The same bits as another type: on little-endian devices, one of another width too. */
  private Code reinterpreted(Scope scope, Type type, int depth) {
    Scalar scalar = dice.pick(Type.SCALARS);
    int width = type.bits() * type.width() / (8 * (int) scalar.bytes());
    boolean fits = type.width() != 3 && Type.WIDTHS.contains(width);
    Type from = fits ? new Type(scalar, width) : type.unsigned();
    Code bits = Code.fixed("as_" + type + "(@0)", withoutNan(of(scope, from, depth - 1), from));
    return value(type, "@0", withoutNan(bits, type));
  }

  private static Code withoutNan(Code code, Type type) {
    return type.isReal() ? Code.fixed("(isnan(@0) ? (" + type + ")3 : @0)", code) : code;
  }

  private Code composed(Scope scope, Type type, int depth) {
    if (type.width() != 3 && dice.oneIn(4)) {
      Type source = type.withWidth(dice.among(2, 4, 8));
      Code mask = dice.oneIn(2) ? literal(type.unsigned()) : leaf(scope, type.unsigned());
      String template = dice.pick("shuffle(@0, @2)", "shuffle2(@0, @1, @2)");
      return value(type, template, of(scope, source, depth - 1), leaf(scope, source), mask);
    }
    var pieces = new ArrayList<Code>();
    for (int left = type.width(); left > 0; ) {
      int width = dice.pick(Type.WIDTHS);
      if (width <= left && width < type.width()) {
        pieces.add(of(scope, type.withWidth(width), pieces.isEmpty() ? depth - 1 : 0));
        left -= width;
      }
    }
    return value(type, "(($)(@0))", Code.joined(", ", pieces));
  }

  private Code arithmetic(Scope scope, Type type, int depth) {
    if (!type.isReal() && dice.oneIn(12)) {
      Type compared = type().withWidth(type.width());
      Code truth = comparison(scope, compared, depth - 1);
      return convert(truth, type.isVector() ? compared.signed() : Type.INT, type);
    }
    String template = type.isReal() ? Operations.real(dice) : Operations.integer(dice, type);
    var operands = new ArrayList<>(List.of(of(scope, type, depth - 1)));
    while (template.contains("@" + operands.size())) {
      operands.add(operand(scope, type, depth - 1));
    }
    return value(type, template, operands.toArray(Code[]::new));
  }
}
