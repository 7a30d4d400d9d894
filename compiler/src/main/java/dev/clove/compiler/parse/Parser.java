package dev.clove.compiler.parse;

import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Parses a translation unit and its statements. */
public final class Parser {
  private final Cursor in;
  final ExpressionParser expressions;
  final DeclarationParser declarations;
  final AttributeParser attributes;

  Parser(List<Token> tokens, Set<String> typeNames) {
    in = new Cursor(tokens);
    expressions = new ExpressionParser(this, in);
    declarations = new DeclarationParser(this, in, typeNames);
    attributes = new AttributeParser(this, in);
  }

  /**
   * Parses a whole source text, in which {@code typeNames} are types beside OpenCL's own.
   *
   * @throws dev.clove.compiler.source.CompileException only if the text nests too deeply
   */
  public static List<Statement> parse(List<Token> tokens, Set<String> typeNames) {
    return new Parser(tokens, typeNames).translationUnit();
  }

  // translation-unit = (function-definition | declaration | ";")*
  private List<Statement> translationUnit() {
    List<Statement> items = new ArrayList<>();
    for (in.drain(items); !in.atEnd(); in.drain(items)) {
      int start = in.index();
      try {
        if (in.at("}")) {
          in.report(in.next().position(), "extraneous closing brace ('}')");
        } else if (!in.accept(";")) {
          items.add(declarations.declaration(true));
        }
      } catch (SyntaxError error) {
        in.recover(start, error);
      }
    }
    return items;
  }

  // compound-statement = "{" (declaration | label | statement)* "}"
  Statement.Compound compound() {
    in.expect("{");
    return declarations.scoped(
        () -> {
          List<Statement> items = new ArrayList<>();
          for (in.drain(items); !in.at("}") && !in.atEnd(); in.drain(items)) {
            int start = in.index();
            try {
              blockItem(items);
            } catch (SyntaxError error) {
              in.recover(start, error);
            }
          }
          if (in.atEnd()) {
            in.recover(in.index(), in.error("expected '}'"));
          }
          return new Statement.Compound(items, in.next().position());
        });
  }

  private void blockItem(List<Statement> items) {
    if (!prefix(items)) {
      Statement item =
          declarations.startsDeclaration() ? declarations.declaration(false) : statement();
      // Warnings go first, since the last item of a statement expression is its value.
      in.drainWarnings(items);
      items.add(item);
    }
  }

  // The statement that an "if", a loop or a "switch" governs, as a block.
  private Statement.Compound body() {
    List<Statement> items = new ArrayList<>();
    do {
      in.drain(items);
    } while (prefix(items));
    if (items.isEmpty() && in.at("{")) {
      return in.nested(this::compound);
    }
    items.add(in.nested(this::statement));
    return new Statement.Compound(items, in.position());
  }

  // prefix = (name | "case" conditional ("..." conditional)? | "default") ":" | attributes
  private boolean prefix(List<Statement> items) {
    Position position = in.position();
    if (in.accept("case")) {
      Expression low = expressions.conditional();
      items.add(
          new Statement.Case(low, in.accept("...") ? expressions.conditional() : null, position));
    } else if (in.accept("default")) {
      items.add(new Statement.Case(null, null, position));
    } else if (in.atName(0) && in.at(1, ":")) {
      items.add(new Statement.Mark(in.next().text(), position));
    } else if (in.at("__attribute__") && !declarations.startsDeclaration()) {
      for (Attribute attribute : attributes.attributes()) {
        if (attribute.name().equals("opencl_unroll_hint")) {
          List<Expression> count = attribute.arguments();
          items.add(new Statement.Unroll(count.isEmpty() ? null : count.getFirst(), position));
        }
      }
      return true;
    } else {
      return false;
    }
    in.expect(":");
    return true;
  }

  private Statement statement() {
    Position position = in.position();
    return switch (in.peek().text()) {
      case "{" -> in.nested(this::compound);
      case ";" -> new Statement.Compound(List.of(), in.next().position());
      case "if" -> ifStatement();
      case "for" -> declarations.scoped(this::forStatement);
      case "while" -> new Statement.Loop(null, header(), null, body(), true);
      case "do" -> doStatement();
      case "switch" -> new Statement.Switch(header(), body());
      case "goto" -> {
        in.next();
        if (in.at("*")) {
          throw in.error("computed goto is not supported");
        }
        Token label = in.name();
        in.semicolon("after goto statement");
        yield new Statement.Goto(label.text(), label.position());
      }
      case "break", "continue" -> {
        String keyword = in.next().text();
        in.semicolon("after " + keyword + " statement");
        yield new Statement.Leave(keyword.equals("break"), position);
      }
      case "return" -> {
        in.next();
        Expression value = in.at(";") || in.at("}") ? null : expressions.expression();
        in.semicolon("after return statement");
        yield new Statement.Return(value, position);
      }
      default -> expressionStatement();
    };
  }

  private Statement expressionStatement() {
    Expression expression = expressions.expression();
    in.semicolon("after expression");
    return new Statement.Evaluate(expression);
  }

  // header = keyword "(" expression ")"
  private Expression header() {
    String keyword = in.next().text();
    if (!in.accept("(")) {
      throw in.error("expected '(' after '" + keyword + "'");
    }
    Expression expression = expressions.expression();
    in.expect(")");
    return expression;
  }

  // if-statement = "if" header body ("else" "if" header body)* ("else" body)?
  private Statement ifStatement() {
    List<Statement.Arm> arms = new ArrayList<>();
    do {
      Expression condition = header();
      if (in.atStraySemicolon() && !in.at(1, "else")) {
        in.warn(in.position(), "if statement has empty body");
      }
      arms.add(new Statement.Arm(condition, body()));
      if (!in.accept("else")) {
        return new Statement.If(arms, null);
      }
    } while (in.at("if"));
    return new Statement.If(arms, body());
  }

  // for-statement = "for" "(" (declaration | expression? ";") expression? ";" expression? ")" body
  private Statement forStatement() {
    in.next();
    in.expect("(");
    Statement start = null;
    if (declarations.startsDeclaration()) {
      start = declarations.declaration(false);
    } else if (!in.accept(";")) {
      start = expressionStatement();
    }
    Expression condition = in.at(";") ? null : expressions.expression();
    if (!in.accept(";")) {
      throw in.error("expected ';' in 'for' statement specifier");
    }
    Expression step = in.at(")") ? null : expressions.expression();
    in.expect(")");
    return new Statement.Loop(start, condition, step, body(), true);
  }

  // do-statement = "do" body "while" header ";"
  private Statement doStatement() {
    in.next();
    Statement.Compound body = body();
    if (!in.at("while")) {
      throw in.error("expected 'while' in do/while loop");
    }
    Expression condition = header();
    in.semicolon("after do/while statement");
    return new Statement.Loop(null, condition, null, body, false);
  }
}
