package dev.clove.compiler.check;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Symbol;
import dev.clove.compiler.typed.Term;
import java.util.List;
import java.util.Map;

/** Warns of a user's code that is valid but seldom what was meant. */
final class Suspicions {
  private static final Map<String, String> COMPARISONS =
      Map.of(
          "==", "equality",
          "!=", "inequality",
          "<", "relational",
          ">", "relational",
          "<=", "relational",
          ">=", "relational");

  private final Unit unit;

  Suspicions(Unit unit) {
    this.unit = unit;
  }

  /** Looks at the condition of an {@code if} or a loop. */
  void condition(Expression condition) {
    if (condition instanceof Expression.Binary binary
        && (binary.operator().equals("=") || binary.operator().equals("|="))) {
      warn(
          binary.position(),
          "using the result of an assignment as a condition without parentheses");
    }
  }

  /** Looks at an expression whose value is dropped. A macro may well have a value to spare. */
  void unused(Expression expression) {
    if (expression instanceof Expression.Binary binary
        && COMPARISONS.containsKey(binary.operator())
        && spells(binary.position(), binary.operator())) {
      warn(binary.position(), COMPARISONS.get(binary.operator()) + " comparison result unused");
    }
  }

  /** Looks at a scalar that is converted implicitly. */
  void conversion(Term term, CType type) {
    if (!(term instanceof Term.Literal known)
        || !(known.type() instanceof Scalar from)
        || !(type instanceof Scalar to)
        || to.isFloat()
        || to == Scalar.BOOL
        || from == Scalar.HALF
        || !(Conversions.convert(known, to) instanceof Term.Literal result)) {
      return;
    }
    long after = Constants.value(result.constant(), to);
    if (from.isFloat()) {
      double before = known.constant().real();
      double whole = before < 0 ? Math.ceil(before) : Math.floor(before);
      double limit = Math.scalb(1.0, to.isSigned() ? to.bits() - 1 : to.bits());
      if (!isNumeral(known.position())) {
        return;
      }
      if (whole >= limit || whole < (to.isSigned() ? -limit : 0)) {
        String message = "implicit conversion of out of range value from {} to {} is undefined";
        warn(known.position(), message, from, to);
      } else if (whole != before) {
        String text =
            from == Scalar.FLOAT ? Float.toString((float) before) : Double.toString(before);
        changed(known, to, text, after);
      }
      return;
    }
    // A change of sign alone loses no bits, and is how masks are written.
    long before = Constants.value(known.constant(), from);
    long lost = from.isSigned() && before < 0 ? ~before >> (to.bits() - 1) : before >>> to.bits();
    if (to.bits() < from.bits() && lost != 0) {
      changed(
          known,
          to,
          from.isSigned() ? Long.toString(before) : Long.toUnsignedString(before),
          after);
    }
  }

  /** Whether a number is written there. Computed floats are often cut short on purpose. */
  private static boolean isNumeral(Position position) {
    return ".0123456789".chars().anyMatch(first -> spells(position, Character.toString(first)));
  }

  private static boolean spells(Position position, String text) {
    return position.lineText().startsWith(text, position.column() - 1);
  }

  private void changed(Term term, Scalar to, String before, long after) {
    String message =
        "implicit conversion from {} to {} changes value from " + before + " to " + after;
    warn(term.position(), message, term.type(), to);
  }

  /** Looks at the value that a function returns. */
  void returned(Term value, List<Symbol> parameters) {
    switch (value) {
      case Term.Convert cast when cast.type() instanceof CType.Pointer ->
          returned(cast.operand(), parameters);
      case Term.Offset offset -> returned(offset.pointer(), parameters);
      case Term.AddressOf address when address.type().space() == Space.PRIVATE -> {
        Symbol root = address.place().root();
        if (root != null && unit.scope.find(root.name()) instanceof Scope.Stored) {
          String kind = parameters.contains(root) ? "parameter" : "local variable";
          String message = "address of stack memory associated with " + kind + " {} returned";
          warn(address.position(), message, root.name());
        }
      }
      default -> {}
    }
  }

  private void warn(Position position, String message, Object... subjects) {
    if (unit.dialect == Unit.Dialect.USER) {
      unit.warning(position, message, subjects);
    }
  }
}
