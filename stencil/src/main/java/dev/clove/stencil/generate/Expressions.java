package dev.clove.stencil.generate;

import dev.clove.Scalar;
import dev.clove.stencil.bind.Value;
import dev.clove.stencil.model.Operator;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** Writes a formula as an expression of OpenCL C. */
final class Expressions {
  /** The point at which a formula is computed. */
  interface Point {
    /** A cell's value, as a name or a subscripted pointer. */
    String load(Value.Load load);

    /** The point's index along an axis. */
    String coordinate(int axis);
  }

  private static final int HIGHEST_PRODUCT = 8;

  private final KernelText kernel;
  private final Scalar type;
  private final Point point;

  Expressions(KernelText kernel, Scalar type, Point point) {
    this.kernel = kernel;
    this.type = type;
    this.point = point;
  }

  /** The value, converted to {@code wanted}. */
  String print(Value value, Scalar wanted) {
    return wanted == type ? print(value, 0) : "(" + wanted + ")" + print(value, Operator.PRIMARY);
  }

  private String print(Value value, int least) {
    return switch (value) {
      case Value.Literal literal -> literal(literal.value(), type);
      case Value.Parameter parameter -> kernel.scalar(parameter, type);
      case Value.Coordinate coordinate ->
          "(" + type + ")(" + point.coordinate(coordinate.axis()) + ")";
      case Value.Load load ->
          (load.store().layout().type() == type ? "" : "(" + type + ")") + point.load(load);
      case Value.Call call -> call(call, least);
    };
  }

  private String call(Value.Call call, int least) {
    Operator operator = call.operator();
    List<Value> operands = call.operands();
    int level = operator.precedence();
    return switch (operator) {
      case ADD, MULTIPLY, DIVIDE -> {
        String text = arithmetic(operator, operands);
        yield level < least ? "(" + text + ")" : text;
      }
      case NEGATE -> "(-" + print(operands.getFirst(), level) + ")";
      case OR, AND, NOT, EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST ->
          "(" + test(call) + " ? " + literal(1, type) + " : " + literal(0, type) + ")";
      case WHERE ->
          "("
              + test(operands.get(0))
              + " ? "
              + print(operands.get(1), 0)
              + " : "
              + print(operands.get(2), 0)
              + ")";
      case MIN, MAX -> tree(extremum(kernel, operator == Operator.MAX, type), operands);
      case MODULO ->
          function(
              helper(
                  kernel,
                  "modulo",
                  type,
                  "T a, T b",
                  "T r = fmod(a, b); return r != 0 && (r < 0) != (b < 0) ? r + b : r;"),
              operands);
      case SIGN ->
          function(
              helper(kernel, "sign", type, "T a", "return a > 0 ? 1 : a < 0 ? -1 : a;"), operands);
      case POW -> power(operands);
      case ABS -> function("fabs", operands);
      case ROUND -> function("rint", operands);
      default -> function(operator.spelling(), operands);
    };
  }

  private String arithmetic(Operator operator, List<Value> operands) {
    int level = operator.precedence();
    var text = new StringBuilder(print(operands.getFirst(), level));
    for (Value operand : operands.subList(1, operands.size())) {
      if (operator == Operator.ADD
          && operand instanceof Value.Call negated
          && negated.operator() == Operator.NEGATE) {
        text.append(" - ").append(print(negated.operands().getFirst(), level + 1));
      } else {
        text.append(" " + operator.spelling() + " ").append(print(operand, level + 1));
      }
    }
    return text.toString();
  }

  /** Calls of an associative function, which nest no deeper than compilers allow. */
  private String tree(String name, List<Value> operands) {
    if (operands.size() == 1) {
      return print(operands.getFirst(), 0);
    }
    int half = Math.ceilDiv(operands.size(), 2);
    return "%s(%s, %s)"
        .formatted(
            name,
            tree(name, operands.subList(0, half)),
            tree(name, operands.subList(half, operands.size())));
  }

  /** A small whole power is a product. */
  private String power(List<Value> operands) {
    if (operands.get(1) instanceof Value.Literal(double exponent)
        && exponent == (int) exponent
        && exponent >= 1
        && exponent <= HIGHEST_PRODUCT) {
      String product = String.join(" * ", Collections.nCopies((int) exponent, "a"));
      return function(
          helper(kernel, "power" + (int) exponent, type, "T a", "return " + product + ";"),
          operands.subList(0, 1));
    }
    return function("pow", operands);
  }

  /** Whether the value is true, in parentheses. */
  private String test(Value value) {
    if (value instanceof Value.Call(Operator operator, List<Value> operands)) {
      if (operator.isComparison()) {
        return "("
            + print(operands.get(0), 0)
            + " "
            + operator.spelling()
            + " "
            + print(operands.get(1), 0)
            + ")";
      }
      if (operator == Operator.AND || operator == Operator.OR) {
        var all = new StringJoiner(" " + operator.spelling() + " ", "(", ")");
        for (Value operand : operands) {
          all.add(test(operand));
        }
        return all.toString();
      }
      if (operator == Operator.NOT) {
        return "(!" + test(operands.getFirst()) + ")";
      }
    }
    return "(" + print(value, 0) + " != 0)";
  }

  private String function(String name, List<Value> operands) {
    var arguments = new StringJoiner(", ", name + "(", ")");
    for (Value operand : operands) {
      arguments.add(print(operand, 0));
    }
    return arguments.toString();
  }

  /** The name of a minimum or maximum that passes NaN on, as NumPy's do and OpenCL's do not. */
  static String extremum(KernelText kernel, boolean greatest, Scalar type) {
    return helper(
        kernel,
        greatest ? "maximum" : "minimum",
        type,
        "T a, T b",
        "return a " + (greatest ? ">" : "<") + " b || a != a ? a : b;");
  }

  private static String helper(
      KernelText kernel, String stem, Scalar type, String parameters, String body) {
    String name = stem + "_" + type;
    kernel.needs(("T " + name + "(" + parameters + ") { " + body + " }").replace("T ", type + " "));
    return name;
  }

  static String literal(double value, Scalar type) {
    double rounded = type == Scalar.FLOAT ? (float) value : value;
    double size = Math.abs(rounded);
    String text;
    if (Double.isFinite(size)) {
      text = type == Scalar.FLOAT ? (float) size + "f" : Double.toString(size);
    } else {
      text = "(" + type + ")" + (Double.isNaN(size) ? "NAN" : "INFINITY");
    }
    return Double.compare(rounded, 0) < 0 ? "(-" + text + ")" : text;
  }
}
