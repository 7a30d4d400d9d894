package dev.clove.compiler.parse;

import dev.clove.compiler.preprocess.Precedence;
import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Parses expressions and initialisers. */
final class ExpressionParser {
  /** How many operators may wait for their right operand at once, as in {@code a = b = c}. */
  private static final int CHAIN_LIMIT = 50_000;

  private static final Set<String> ASSIGNMENTS =
      Set.of("=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=");

  private final Parser parser;
  private final Cursor in;
  private int chain;

  ExpressionParser(Parser parser, Cursor in) {
    this.parser = parser;
    this.in = in;
  }

  // expression = assignment ("," assignment)*
  Expression expression() {
    Expression left = assignment();
    while (in.at(",")) {
      Position position = in.next().position();
      left = new Expression.Binary(",", left, assignment(), position);
    }
    return left;
  }

  // assignment = conditional (assignment-operator assignment)?
  Expression assignment() {
    Expression left = conditional();
    if (!ASSIGNMENTS.contains(in.peek().text())) {
      return left;
    }
    Token operator = in.next();
    return new Expression.Binary(
        operator.text(), left, chained(this::assignment), operator.position());
  }

  // conditional = binary ("?" expression? ":" conditional)?
  Expression conditional() {
    Expression condition = binary(1);
    if (!in.at("?")) {
      return condition;
    }
    Position position = in.next().position();
    Expression whenTrue = in.at(":") ? null : in.nested(this::expression);
    in.expect(":");
    return new Expression.Conditional(condition, whenTrue, chained(this::conditional), position);
  }

  // binary = unary (operator unary)*, by precedence
  private Expression binary(int weakest) {
    Expression left = unary();
    while (Precedence.of(in.peek().text()) >= weakest) {
      Token operator = in.next();
      Expression right = binary(Precedence.of(operator.text()) + 1);
      left = new Expression.Binary(operator.text(), left, right, operator.position());
    }
    return left;
  }

  // unary = unary-operator unary | measure | cast | primary suffixes
  private Expression unary() {
    Token first = in.peek();
    return switch (first.text()) {
      case "+", "-", "~", "!", "*", "&", "++", "--" ->
          new Expression.Unary(in.next().text(), chained(this::unary), first.position());
      case "sizeof", "_Alignof", "vec_step" -> measure();
      default -> startsType() ? cast(first.position(), parenthesisedType()) : suffixes(primary());
    };
  }

  // cast = "(" type-name ")" (braces suffixes | unary)
  private Expression cast(Position position, TypeName type) {
    return in.at("{")
        ? suffixes(new Expression.Cast(type, initialiser(), position))
        : new Expression.Cast(type, chained(this::unary), position);
  }

  // measure = ("sizeof" | "_Alignof" | "vec_step") ("(" type-name ")" | unary)
  private Expression measure() {
    Token keyword = in.next();
    Position position = in.position();
    TypeName type = startsType() ? parenthesisedType() : typeOf(chained(this::unary));
    return new Expression.Measure(
        keyword.text(), in.at("{") ? typeOf(cast(position, type)) : type, keyword.position());
  }

  private static TypeName typeOf(Expression expression) {
    Position position = expression.position();
    return new TypeName(
        new Specifiers(List.of(), new Specifiers.OfExpression(expression), List.of(), position),
        new Declarator("", List.of(), List.of(), position));
  }

  private boolean startsType() {
    return in.at("(") && parser.declarations.startsType(1);
  }

  private TypeName parenthesisedType() {
    in.expect("(");
    TypeName type = in.nested(parser.declarations::typeName);
    in.expect(")");
    return type;
  }

  // suffixes = ("[" expression "]" | arguments | ("." | "->") name | "++" | "--")*
  private Expression suffixes(Expression primary) {
    Expression result = primary;
    while (true) {
      if (in.accept("[")) {
        result = new Expression.Index(result, in.nested(this::expression), result.position());
        in.expect("]");
      } else if (in.at("(")) {
        result = new Expression.Call(result, arguments(), result.position());
      } else if (in.at(".") || in.at("->")) {
        boolean arrow = in.next().text().equals("->");
        Token name = in.name();
        result = new Expression.Member(result, name.text(), arrow, name.position());
      } else if (in.at("++") || in.at("--")) {
        Token operator = in.next();
        result = new Expression.Postfix(operator.text(), result, operator.position());
      } else {
        return result;
      }
    }
  }

  // arguments = "(" (assignment ("," assignment)*)? ")"
  List<Expression> arguments() {
    in.expect("(");
    List<Expression> items = new ArrayList<>();
    if (!in.at(")")) {
      do {
        items.add(in.nested(this::assignment));
      } while (in.accept(","));
    }
    in.expect(")");
    return items;
  }

  // primary = name | constant | string+ | arguments | "(" compound-statement ")"
  private Expression primary() {
    Token token = in.peek();
    Position position = token.position();
    if (token.kind() == Token.Kind.NUMBER || token.kind() == Token.Kind.CHARACTER) {
      return new Expression.Literal(in.next(), position);
    }
    if (token.kind() == Token.Kind.STRING) {
      List<Token> pieces = new ArrayList<>();
      while (in.peek().kind() == Token.Kind.STRING) {
        pieces.add(in.next());
      }
      return new Expression.Text(pieces, position);
    }
    return switch (token.text()) {
      case "(" -> parenthesised();
      case "__builtin_astype", "__builtin_convertvector" -> in.nested(this::retype);
      case "__builtin_offsetof" -> in.nested(this::offsetOf);
      case "^" -> throw in.error("blocks are not supported: they need OpenCL 2.0");
      case "__asm__" -> throw in.error("inline assembly is not supported");
      case "_Generic" -> throw in.error("'_Generic' is not supported");
      default -> {
        if (!in.atName(0)) {
          throw in.error("expected expression");
        }
        yield new Expression.Name(in.next().text(), position);
      }
    };
  }

  private Expression parenthesised() {
    Position position = in.position();
    if (in.at(1, ")")) {
      in.next();
      throw in.error("expected expression");
    }
    if (!in.at(1, "{")) {
      return new Expression.Group(arguments(), position);
    }
    in.next();
    Statement.Compound body = in.nested(parser::compound);
    in.expect(")");
    return new Expression.Statements(body, position);
  }

  // retype = keyword "(" assignment "," type-name ")"
  private Expression retype() {
    Token keyword = in.next();
    in.expect("(");
    Expression operand = assignment();
    in.expect(",");
    TypeName type = parser.declarations.typeName();
    in.expect(")");
    return new Expression.Retype(
        keyword.text().equals("__builtin_astype"), operand, type, keyword.position());
  }

  // offset-of = keyword "(" type-name "," name suffixes ")", which is (size_t) &((T*) 0)->name
  private Expression offsetOf() {
    Position at = in.next().position();
    in.expect("(");
    Specifiers.Base type = new Specifiers.OfType(parser.declarations.typeName());
    in.expect(",");
    Expression zero = new Expression.Literal(new Token(Token.Kind.NUMBER, "0", at), at);
    Expression origin = castTo(type, List.of(new Declarator.PointerTo(List.of())), zero);
    Expression member = suffixes(new Expression.Member(origin, in.name().text(), true, at));
    in.expect(")");
    Expression address = new Expression.Unary("&", member, at);
    return castTo(new Specifiers.Named("size_t", at), List.of(), address);
  }

  private static Expression castTo(
      Specifiers.Base base, List<Declarator.Derivation> derivations, Expression operand) {
    Position at = operand.position();
    Specifiers specifiers = new Specifiers(List.of(), base, List.of(), at);
    return new Expression.Cast(
        new TypeName(specifiers, new Declarator("", derivations, List.of(), at)), operand, at);
  }

  // initialiser = assignment | "{" (item ("," item)* ","?)? "}"
  Expression initialiser() {
    if (!in.at("{")) {
      return assignment();
    }
    Position position = in.next().position();
    List<Expression.Item> items = new ArrayList<>();
    while (!in.at("}")) {
      items.add(in.nested(this::item));
      if (!in.accept(",")) {
        break;
      }
    }
    in.expect("}");
    return new Expression.Braces(items, position);
  }

  // item = (("." name | "[" conditional "]")+ "=" | name ":")? initialiser
  private Expression.Item item() {
    if (in.atName(0) && in.at(1, ":")) {
      Token name = in.next();
      in.next();
      in.warn(name.position(), "use of GNU old-style field designator extension");
      return new Expression.Item(
          List.of(new Expression.Designator(name.text(), null, name.position())), initialiser());
    }
    List<Expression.Designator> designators = new ArrayList<>();
    while (in.at(".") || in.at("[")) {
      Token sign = in.next();
      if (sign.text().equals(".")) {
        designators.add(new Expression.Designator(in.name().text(), null, sign.position()));
      } else {
        designators.add(new Expression.Designator("", conditional(), sign.position()));
        if (in.at("...")) {
          throw in.error("a range of array designators is not supported");
        }
        in.expect("]");
      }
    }
    if (!designators.isEmpty()) {
      in.expect("=");
    }
    return new Expression.Item(designators, initialiser());
  }

  private Expression chained(Supplier<Expression> rule) {
    if (chain == CHAIN_LIMIT) {
      throw new CompileException(
          in.position(), "expression depth exceeded maximum of " + CHAIN_LIMIT);
    }
    chain++;
    try {
      return rule.get();
    } finally {
      chain--;
    }
  }
}
