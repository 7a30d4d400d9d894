package dev.clove.compiler.parse;

import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.List;

/** Parses attributes. */
final class AttributeParser {
  private final Parser parser;
  private final Cursor in;

  AttributeParser(Parser parser, Cursor in) {
    this.parser = parser;
    this.in = in;
  }

  // attributes = ("__attribute__" "(" "(" (attribute? ",")* attribute? ")" ")")*
  List<Attribute> attributes() {
    List<Attribute> attributes = new ArrayList<>();
    while (in.accept("__attribute__")) {
      in.expect("(");
      in.expect("(");
      do {
        if (in.peek().kind() == Token.Kind.IDENTIFIER) {
          attributes.add(attribute());
        }
      } while (in.accept(","));
      in.expect(")");
      in.expect(")");
    }
    return attributes;
  }

  // attribute = name ("(" type-name ")" | arguments)?
  private Attribute attribute() {
    Token token = in.next();
    String word = token.text();
    boolean isWrapped = word.length() > 4 && word.startsWith("__") && word.endsWith("__");
    String name = isWrapped ? word.substring(2, word.length() - 2) : word;
    return new Attribute(name, in.at("(") ? arguments() : List.of(), token.position());
  }

  // align-as = "_Alignas" "(" (type-name | assignment) ")"
  Attribute alignAs() {
    Position position = in.next().position();
    return new Attribute("aligned", arguments(), position);
  }

  /** A type among the arguments stands for its alignment. */
  private List<Expression> arguments() {
    if (!parser.declarations.startsType(1)) {
      return parser.expressions.arguments();
    }
    Position position = in.expect("(").position();
    Expression alignment =
        new Expression.Measure("_Alignof", in.nested(parser.declarations::typeName), position);
    in.expect(")");
    return List.of(alignment);
  }
}
