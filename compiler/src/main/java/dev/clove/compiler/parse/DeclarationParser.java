package dev.clove.compiler.parse;

import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.TypeNames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses declarations and types, and keeps track of which names are types. */
final class DeclarationParser {
  /** For each scope, innermost first: its names, and whether each is a type. */
  private final Deque<Map<String, Boolean>> scopes = new ArrayDeque<>();

  private final Parser parser;
  private final Cursor in;
  private final Set<String> typeNames;

  DeclarationParser(Parser parser, Cursor in, Set<String> typeNames) {
    this.parser = parser;
    this.in = in;
    this.typeNames = typeNames;
    scopes.push(new HashMap<>());
  }

  <T> T scoped(Supplier<T> rule) {
    scopes.push(new HashMap<>());
    try {
      return rule.get();
    } finally {
      scopes.pop();
    }
  }

  private void declare(String name, boolean isType) {
    scopes.getFirst().put(name, isType);
  }

  /** Whether the name is a type, or null if nothing has that name. */
  private @Nullable Boolean lookUp(String name) {
    for (Map<String, Boolean> scope : scopes) {
      Boolean isType = scope.get(name);
      if (isType != null) {
        return isType;
      }
    }
    return (typeNames.contains(name) || TypeNames.find(name) != null) ? true : null;
  }

  boolean startsType(int ahead) {
    Token token = in.peek(ahead);
    return token.kind() == Token.Kind.IDENTIFIER
        && (Keywords.isSpecifier(token.text())
            || atTypeOf(ahead)
            || Objects.equals(lookUp(token.text()), true)
            || (isUnknown(ahead) && in.at(ahead + 1, "*") && in.at(ahead + 2, ")")));
  }

  /** Plain {@code typeof} is no keyword of OpenCL C, so a program may use the name. */
  private boolean atTypeOf(int ahead) {
    return in.at(ahead, "__typeof__") || (in.at(ahead, "typeof") && isUnknown(ahead));
  }

  private boolean isUnknown(int ahead) {
    return in.atName(ahead) && lookUp(in.peek(ahead).text()) == null;
  }

  /** Whether a declaration starts here, if need be with a misspelt type. */
  boolean startsDeclaration() {
    int ahead = 0;
    while (in.at(ahead, "__attribute__")) {
      int depth = 0;
      do {
        ahead++;
        depth += in.at(ahead, "(") ? 1 : in.at(ahead, ")") ? -1 : 0;
      } while (depth > 0 && in.peek(ahead).kind() != Token.Kind.END);
      ahead++;
    }
    return startsType(ahead)
        || in.at("_Static_assert")
        || (isUnknown(0)
            && (in.peek(1).kind() == Token.Kind.IDENTIFIER || (in.at(1, "*") && in.atName(2))));
  }

  // declaration = specifiers (declarator compound-statement | (declared ("," declared)*)? ";")
  // declared = declarator ("=" initialiser)?
  Statement declaration(boolean atFileScope) {
    if (in.at("_Static_assert")) {
      return assertion();
    }
    Specifiers specifiers = specifiers();
    List<Statement.Declared> declared = new ArrayList<>();
    if (!in.at(";") && !endsTagDefinition(specifiers)) {
      do {
        Declarator declarator = declarator(true);
        declare(declarator.name(), specifiers.has("typedef"));
        Declarator.FunctionOf function = declarator.function();
        if (function != null && in.at("{") && declared.isEmpty()) {
          if (!atFileScope) {
            throw in.error("function definition is not allowed here");
          }
          return new Statement.Definition(specifiers, declarator, body(function));
        }
        Expression initialiser = in.accept("=") ? parser.expressions.initialiser() : null;
        declared.add(new Statement.Declared(declarator, initialiser));
      } while (in.accept(","));
    }
    in.semicolon("at end of declaration");
    return new Statement.Declaration(specifiers, declared);
  }

  /** Whether a struct or an enum has been defined, and the next declaration has begun. */
  private boolean endsTagDefinition(Specifiers specifiers) {
    return specifiers.base() != null && in.at(-1, "}") && startsAfterTag();
  }

  private boolean startsAfterTag() {
    return startsType(0)
        && !in.at("__attribute__")
        && (!in.atName(0) || in.atName(1))
        && in.position().line() != in.peek(-1).position().line();
  }

  private Statement.Compound body(Declarator.FunctionOf function) {
    return scoped(
        () -> {
          function.parameters().forEach(parameter -> declare(parameter.declarator().name(), false));
          return parser.compound();
        });
  }

  // assertion = "_Static_assert" "(" conditional ("," string+)? ")" ";"
  private Statement assertion() {
    Position position = in.next().position();
    in.expect("(");
    Expression condition = parser.expressions.conditional();
    StringBuilder message = new StringBuilder();
    if (in.accept(",")) {
      while (in.peek().kind() == Token.Kind.STRING) {
        message.append(' ').append(in.next().text());
      }
    }
    in.expect(")");
    in.semicolon("after static assertion");
    return new Statement.Assertion(condition, message.toString(), position);
  }

  // type-name = specifiers declarator
  TypeName typeName() {
    return new TypeName(specifiers(), declarator(false));
  }

  // specifiers = (keyword | attributes | aggregate | enumeration | typeof | typedef-name)*
  private Specifiers specifiers() {
    Position position = in.position();
    List<Token> keywords = new ArrayList<>();
    List<Attribute> attributes = new ArrayList<>();
    Specifiers.Base base = null;
    boolean hasType = false;
    while (base == null || !in.at(-1, "}") || !startsAfterTag()) {
      String word = in.peek().text();
      if (word.equals("__attribute__")) {
        attributes.addAll(parser.attributes.attributes());
      } else if (word.equals("_Alignas")) {
        attributes.add(parser.attributes.alignAs());
      } else if (word.equals("_Complex") || word.equals("_Atomic")) {
        throw in.error("'" + word + "' is not supported in OpenCL C 1.2");
      } else if ((word.equals("generic") || word.equals("pipe")) && isUnknown(0) && startsType(1)) {
        throw in.error("'" + word + "' is not supported: it needs OpenCL 2.0 or later");
      } else if (Keywords.isSpecifier(word) && !Keywords.OTHER_SPECIFIERS.contains(word)) {
        hasType |= Keywords.TYPES.contains(word);
        keywords.add(in.next());
      } else if (!hasType && (startsType(0) || startsUnknownType())) {
        boolean isMisspelt = !startsType(0);
        base = in.nested(this::base);
        hasType = true;
        // A misspelt qualifier is followed by the real type, which is not the declared name.
        if (isMisspelt && in.atName(0) && startsType(0) && (in.atName(1) || in.at(1, "*"))) {
          in.next();
        }
      } else {
        break;
      }
    }
    return new Specifiers(keywords, base, attributes, position);
  }

  private boolean startsUnknownType() {
    return isUnknown(0) && (in.peek(1).kind() == Token.Kind.IDENTIFIER || in.at(1, "*"));
  }

  private Specifiers.Base base() {
    if (atTypeOf(0)) {
      in.next();
      in.expect("(");
      Specifiers.Base type =
          startsType(0)
              ? new Specifiers.OfType(typeName())
              : new Specifiers.OfExpression(parser.expressions.expression());
      in.expect(")");
      return type;
    }
    Token first = in.next();
    return switch (first.text()) {
      case "struct", "union" -> aggregate(first);
      case "enum" -> enumeration(first);
      default -> new Specifiers.Named(first.text(), first.position());
    };
  }

  // aggregate = ("struct" | "union") attributes name? ("{" member* "}" attributes)?
  private Specifiers.Base aggregate(Token keyword) {
    List<Attribute> attributes = parser.attributes.attributes();
    Position position = in.at("{") ? keyword.position() : in.position();
    String tag = in.at("{") ? "" : in.name().text();
    List<Statement.Declaration> members = null;
    if (in.accept("{")) {
      members = new ArrayList<>();
      while (!in.accept("}")) {
        if (!in.accept(";")) {
          members.add(member());
        }
      }
      attributes.addAll(parser.attributes.attributes());
    }
    return new Specifiers.Aggregate(
        keyword.text().equals("union"), tag, members, attributes, position);
  }

  // member = specifiers (declarator ("," declarator)*)? ";"
  private Statement.Declaration member() {
    if (!startsDeclaration()) {
      throw in.error("expected a member's type or '}'");
    }
    Specifiers specifiers = specifiers();
    List<Statement.Declared> declared = new ArrayList<>();
    if (!in.at(";")) {
      do {
        if (!in.at(":")) {
          declared.add(new Statement.Declared(declarator(true), null));
        }
        if (in.at(":")) {
          in.report(in.next().position(), "bit-fields are not supported in OpenCL");
          parser.expressions.conditional();
        }
      } while (in.accept(","));
    }
    if (!in.at("}")) {
      in.semicolon("at end of declaration list");
    }
    return new Statement.Declaration(specifiers, declared);
  }

  // enumeration = "enum" attributes name? ("{" (name ("=" conditional)? ","?)* "}" attributes)?
  private Specifiers.Base enumeration(Token keyword) {
    List<Attribute> attributes = parser.attributes.attributes();
    Position position = in.at("{") ? keyword.position() : in.position();
    String tag = in.at("{") ? "" : in.name().text();
    List<Specifiers.Enumerator> constants = null;
    if (in.accept("{")) {
      constants = new ArrayList<>();
      do {
        Token name = in.name();
        Expression value = in.accept("=") ? parser.expressions.conditional() : null;
        declare(name.text(), false);
        constants.add(new Specifiers.Enumerator(name.text(), value, name.position()));
      } while (in.accept(",") && !in.at("}"));
      in.expect("}");
      attributes.addAll(parser.attributes.attributes());
    }
    return new Specifiers.Enumeration(tag, constants, attributes, position);
  }

  // declarator = ("*" qualifier*)* (name | "(" declarator ")")? (array | parameters)* attributes
  private Declarator declarator(boolean needsName) {
    List<Declarator.Derivation> derivations = new ArrayList<>();
    List<Attribute> attributes = parser.attributes.attributes();
    while (in.accept("*")) {
      derivations.add(new Declarator.PointerTo(qualifiers(attributes)));
    }
    if (in.at("^")) {
      throw in.error("blocks are not supported: they need OpenCL 2.0");
    }
    Declarator inner = new Declarator("", List.of(), List.of(), in.position());
    if (in.at("(") && (needsName || (!startsType(1) && !in.at(1, ")")))) {
      in.next();
      inner = in.nested(() -> declarator(needsName));
      in.expect(")");
    } else if (needsName || in.atName(0)) {
      inner = new Declarator(in.name().text(), List.of(), List.of(), inner.position());
    }
    int firstSuffix = derivations.size();
    while (in.at("[") || in.at("(")) {
      derivations.add(firstSuffix, in.nested(in.at("[") ? this::array : this::parameters));
    }
    derivations.addAll(inner.derivations());
    Cursor.requireNesting(derivations.size(), inner.position());
    attributes.addAll(inner.attributes());
    attributes.addAll(parser.attributes.attributes());
    return new Declarator(inner.name(), derivations, attributes, inner.position());
  }

  private List<Token> qualifiers(List<Attribute> attributes) {
    List<Token> qualifiers = new ArrayList<>();
    attributes.addAll(parser.attributes.attributes());
    while (Keywords.QUALIFIERS.contains(in.peek().text())) {
      qualifiers.add(in.next());
      attributes.addAll(parser.attributes.attributes());
    }
    return qualifiers;
  }

  // array = "[" (qualifier | "static")* assignment? "]"
  private Declarator.Derivation array() {
    Position position = in.next().position();
    while (in.at("static") || Keywords.QUALIFIERS.contains(in.peek().text())) {
      in.next();
    }
    Expression length = in.at("]") ? null : parser.expressions.assignment();
    in.expect("]");
    return new Declarator.ArrayOf(length, position);
  }

  // parameters = "(" (type-name ("," type-name)*)? ")"
  private Declarator.Derivation parameters() {
    in.next();
    List<TypeName> parameters = new ArrayList<>();
    if (!in.at(")")) {
      do {
        if (in.at("...")) {
          throw in.error("invalid prototype, variadic arguments are not allowed in OpenCL");
        }
        if (!startsType(0) && !startsUnknownType()) {
          throw in.error(
              in.atName(0)
                  ? "unknown type name '" + in.peek().text() + "'"
                  : "expected parameter declarator");
        }
        parameters.add(typeName());
      } while (in.accept(","));
    }
    in.expect(")");
    return new Declarator.FunctionOf(parameters);
  }
}
