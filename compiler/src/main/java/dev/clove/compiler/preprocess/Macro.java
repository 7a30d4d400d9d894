package dev.clove.compiler.preprocess;

import dev.clove.compiler.source.Diagnostics;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A macro's definition.
 *
 * @param variadic whether the last parameter takes all the remaining arguments
 */
record Macro(
    Lexeme name,
    boolean functionLike,
    List<String> parameters,
    boolean variadic,
    List<Lexeme> body) {

  /** Reads what follows {@code #define}, a name first. Reports a fault and gives null. */
  static @Nullable Macro parse(List<Lexeme> line, Diagnostics diagnostics) {
    boolean functionLike = Lexeme.at(line, 1).is("(") && !line.get(1).spaced();
    List<String> parameters = new ArrayList<>();
    boolean variadic = false;
    int at = functionLike ? 2 : 1;
    if (functionLike && Lexeme.at(line, at).is(")")) {
      at++;
    } else if (functionLike) {
      Lexeme after;
      do {
        Lexeme parameter = Lexeme.at(line, at++);
        variadic = parameter.is("...");
        if (!variadic && !parameter.isName()) {
          return refuse(parameter, "expected a name in the macro parameter list", diagnostics);
        }
        if (parameters.contains(parameter.text())) {
          String message = "duplicate macro parameter name '" + parameter.text() + "'";
          return refuse(parameter, message, diagnostics);
        }
        parameters.add(variadic ? "__VA_ARGS__" : parameter.text());
        if (!variadic && Lexeme.at(line, at).is("...")) {
          variadic = true;
          at++;
        }
        after = Lexeme.at(line, at++);
      } while (!variadic && after.is(","));
      if (!after.is(")")) {
        return refuse(after, "missing ')' in macro parameter list", diagnostics);
      }
    }
    List<Lexeme> body = List.copyOf(line.subList(at, line.size()));
    return new Macro(line.getFirst(), functionLike, List.copyOf(parameters), variadic, body)
        .checked(diagnostics);
  }

  private @Nullable Macro checked(Diagnostics diagnostics) {
    for (int i = 0; i < body.size(); i++) {
      Lexeme token = body.get(i);
      if (token.isPaste() && (i == 0 || i == body.size() - 1)) {
        return refuse(token, "'##' cannot appear at either end of a macro expansion", diagnostics);
      }
      if (functionLike && token.isHash() && parameter(i + 1) < 0) {
        return refuse(token, "'#' is not followed by a macro parameter", diagnostics);
      }
    }
    return this;
  }

  private static @Nullable Macro refuse(Lexeme token, String message, Diagnostics diagnostics) {
    diagnostics.error(token.position(), message);
    return null;
  }

  /** Which parameter the body's token at {@code index} names, or -1. */
  int parameter(int index) {
    return index < body.size() && body.get(index).isName()
        ? parameters.indexOf(body.get(index).text())
        : -1;
  }

  /** Whether C allows one of the two to be defined on top of the other. */
  boolean sameAs(Macro other) {
    return functionLike == other.functionLike
        && variadic == other.variadic
        && parameters.equals(other.parameters)
        && Lexeme.spell(body).equals(Lexeme.spell(other.body));
  }
}
