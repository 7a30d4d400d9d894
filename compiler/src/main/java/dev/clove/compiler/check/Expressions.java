package dev.clove.compiler.check;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Array;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Initialiser;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Place;
import dev.clove.compiler.typed.Qualifiers;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Symbol;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.TypeNames;
import dev.clove.compiler.typed.Vector;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** Checks expressions: names, casts and measures here, and the rest by handing them on. */
final class Expressions {
  /** How deep an expression's tree may be. A sum is as deep as it is long. */
  private static final int DEPTH_LIMIT = 50_000;

  private final Unit unit;
  private int depth;

  Expressions(Unit unit) {
    this.unit = unit;
  }

  /** The expression's value, in which an array has become a pointer. */
  Term value(Expression expression) {
    return unit.accesses.read(check(expression));
  }

  /** The expression as it is. It designates an object if, and only if, this is a load. */
  Term check(Expression expression) {
    if (depth++ == DEPTH_LIMIT) {
      throw unit.diagnostics.fatal(
          expression.position(), "expression depth exceeded maximum of " + DEPTH_LIMIT);
    }
    Term term =
        switch (expression) {
          case Expression.Name name -> name(name.name(), name.position());
          case Expression.Literal(Token token, _) ->
              token.kind() == Token.Kind.CHARACTER
                  ? unit.strings.character(token)
                  : unit.numbers.constant(token);
          case Expression.Text text -> Strings.array(unit.strings.bytes(text), text.position());
          case Expression.Group group -> group(group.items());
          case Expression.Unary unary -> unit.operators.unary(unary);
          case Expression.Postfix step ->
              unit.operators.step(step.operator(), step.operand(), true, step.position());
          case Expression.Binary binary -> unit.operators.binary(binary);
          case Expression.Conditional conditional -> unit.choices.conditional(conditional);
          case Expression.Cast cast -> cast(cast);
          case Expression.Call call -> unit.calls.call(call);
          case Expression.Index index -> unit.accesses.index(check(index.base()), index);
          case Expression.Member member -> unit.accesses.member(check(member.base()), member);
          case Expression.Measure measure -> measure(measure);
          case Expression.Retype retype -> retype(retype);
          case Expression.Statements statements -> unit.statements.expression(statements);
          case Expression.Braces braces -> unit.error(braces.position(), "expected expression");
        };
    depth--;
    return term;
  }

  Optional<Long> integer(Expression expression) {
    return integer(expression, "expression is not an integer constant expression");
  }

  /** The value of an integer constant expression, or nothing after an error. */
  Optional<Long> integer(Expression expression, String ifNotConstant) {
    Term term = value(expression);
    if (!(term.type() instanceof Scalar type) || type.isFloat()) {
      unit.error(
          term.position(), "expected an integer constant expression, not type {}", term.type());
      return Optional.empty();
    }
    try {
      return Optional.of(Constants.value(Folder.number(term), type));
    } catch (Folder.NotConstant failure) {
      if (!failure.wasReported) {
        unit.error(failure.position, ifNotConstant);
      }
      return Optional.empty();
    }
  }

  private Term name(String name, Position position) {
    return switch (unit.lookUp(name)) {
      case Scope.Stored stored -> new Term.Load(new Place.Named(stored.symbol(), position));
      case Scope.Enumerator constant ->
          Constants.literal(constant.type(), constant.value(), position);
      case Scope.Alias _ ->
          unit.error(position, "unexpected type name {}: expected expression", name);
      case Scope.Overloads _ -> unit.error(position, "taking address of function is not allowed");
      case null -> predefined(name, position);
    };
  }

  private Term predefined(String name, Position position) {
    Integer bound = unit.isGeneric() ? unit.bindings.constant(name) : null;
    Body body = unit.body;
    if (bound != null) {
      return new Term.Literal(Scalar.INT, bound, position);
    }
    if (name.equals("true") || name.equals("false")) {
      return new Term.Literal(Scalar.BOOL, name.equals("true") ? 1 : 0, position);
    }
    if (body != null && (name.equals("__func__") || name.equals("__FUNCTION__"))) {
      return Strings.array(body.routine.name().getBytes(StandardCharsets.UTF_8), position);
    }
    if (TypeNames.find(name) != null) {
      return unit.error(position, "unexpected type name {}: expected expression", name);
    }
    return unit.undeclared(position, "use of undeclared identifier {}", name);
  }

  private Term group(List<Expression> items) {
    if (items.size() == 1) {
      return check(items.getFirst());
    }
    Term result = value(items.getFirst());
    for (Expression item : items.subList(1, items.size())) {
      Term next = value(item);
      result = new Term.Sequence(next.type(), result, next, item.position());
    }
    return result;
  }

  private Term cast(Expression.Cast cast) {
    Qualified target = unit.types.of(cast.type());
    Position position = cast.position();
    if (cast.operand() instanceof Expression.Braces braces) {
      return compoundLiteral(target, braces, position);
    }
    if (target.type() == Special.INVALID) {
      return new Term.Invalid(position);
    }
    return target.type() instanceof Vector vector && startsWithGroup(cast.operand())
        ? vectorLiteral(vector, cast.operand(), position)
        : unit.conversions.explicit(value(cast.operand()), target.type(), position);
  }

  private static boolean startsWithGroup(Expression operand) {
    return switch (operand) {
      case Expression.Member member -> startsWithGroup(member.base());
      case Expression.Index index -> startsWithGroup(index.base());
      default -> operand instanceof Expression.Group;
    };
  }

  /**
   * In {@code (float4)(a, b).x} the suffix applies to the literal, though it parses as a cast's.
   */
  private Term vectorLiteral(Vector type, Expression operand, Position position) {
    if (operand instanceof Expression.Member member) {
      return unit.accesses.member(vectorLiteral(type, member.base(), position), member);
    }
    if (operand instanceof Expression.Index index) {
      return unit.accesses.index(vectorLiteral(type, index.base(), position), index);
    }
    List<Expression> items = ((Expression.Group) operand).items();
    if (items.size() > 1 && !unit.types.isStorageOnly(type)) {
      return unit.initialisers.components(type, items, position);
    }
    // A cast makes true all ones, but in a literal it is the number 1.
    Term item = value(items.getFirst());
    Term number =
        item.type() == Scalar.BOOL ? unit.conversions.explicit(item, Scalar.INT, position) : item;
    return unit.conversions.explicit(number, type, position);
  }

  private Term compoundLiteral(Qualified type, Expression.Braces braces, Position position) {
    if (!type.type().isComplete() && !(type.type() instanceof Array)) {
      return unit.error(position, "variable has incomplete type {}", type.type());
    }
    boolean isStatic = unit.body == null || type.qualifiers().space() == Space.CONSTANT;
    Qualifiers qualifiers = type.qualifiers().in(isStatic ? Space.CONSTANT : Space.PRIVATE);
    Symbol symbol = new Symbol("compound literal", type.type(), qualifiers, position);
    Initialiser initialiser = unit.declarations.initialise(symbol, braces);
    return new Term.Load(
        isStatic
            ? new Place.Named(symbol, position)
            : new Place.Temporary(symbol, initialiser, position));
  }

  private Term measure(Expression.Measure measure) {
    Qualified operand = unit.types.of(measure.type());
    CType type = operand.type();
    Position position = measure.position();
    if (measure.keyword().equals("vec_step")) {
      return type instanceof Numeric numeric
          ? new Term.Literal(Scalar.INT, numeric.bytes() / numeric.element().bytes(), position)
          : unit.error(
              position, "'vec_step' requires built-in scalar or vector type, {} invalid", type);
    }
    if ((!type.isComplete() && type != Special.VOID) || type == Special.INVALID) {
      return unit.error(
          position, "invalid application of {} to an incomplete type {}", measure.keyword(), type);
    }
    long bytes =
        measure.keyword().equals("sizeof") ? type.bytes() : operand.qualifiers().alignmentOf(type);
    return new Term.Literal(Scalar.ULONG, bytes, position);
  }

  private Term retype(Expression.Retype retype) {
    Term operand = value(retype.operand());
    CType type = unit.types.of(retype.type()).type();
    Position position = retype.position();
    if (retype.keepsBits()) {
      return unit.conversions.reinterpret(operand, type, position);
    }
    return operand.type() instanceof Vector from
            && type instanceof Vector to
            && from.width() == to.width()
            && !unit.types.isStorageOnly(to)
        ? Folder.simplify(new Term.Convert(type, operand, position), operand)
        : unit.error(position, "cannot convert {} to {}", operand.type(), type);
  }
}
