package dev.clove.compiler.preprocess;

import dev.clove.compiler.preprocess.Token.Kind;
import dev.clove.compiler.source.Diagnostics;
import java.io.File;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** The pragmas that are meant for the preprocessor: once, message, push_macro and pop_macro. */
final class Pragmas {
  private final Macros macros;
  private final Expander expander;
  private final Supplier<String> currentFile;
  private final Diagnostics diagnostics;
  private final Set<String> includedOnce = new HashSet<>();

  Pragmas(Macros macros, Expander expander, Supplier<String> currentFile, Diagnostics diagnostics) {
    this.macros = macros;
    this.expander = expander;
    this.currentFile = currentFile;
    this.diagnostics = diagnostics;
  }

  /** Whether the file has asked not to be included again. */
  boolean excludes(String file) {
    return !includedOnce.isEmpty() && includedOnce.contains(identity(file));
  }

  /** What all the names of one file have in common. */
  private static String identity(String name) {
    try {
      return new File(name).getCanonicalPath();
    } catch (IOException _) {
      return name;
    }
  }

  /** Reads the rest of a {@code _Pragma}, and does as {@link #obey} does. */
  Optional<Lexeme> operator(Lexeme operator) {
    Lexeme literal = expander.next().is("(") ? expander.next() : Lexeme.END;
    if (literal.kind() != Kind.STRING || !expander.next().is(")")) {
      diagnostics.error(operator.position(), "_Pragma takes a string literal in parentheses");
      return Optional.empty();
    }
    List<Lexeme> tokens = Lexer.tokens(operator.position().file(), literal.unquoted(), diagnostics);
    tokens.replaceAll(token -> token.placed(operator.position(), token.spaced()));
    return obey(operator, tokens);
  }

  private void message(Lexeme keyword, List<Lexeme> operands) {
    boolean enclosed =
        operands.size() > 1 && operands.getFirst().is("(") && operands.getLast().is(")");
    List<Lexeme> pieces = enclosed ? operands.subList(1, operands.size() - 1) : operands;
    boolean isText =
        !pieces.isEmpty() && pieces.stream().allMatch(piece -> piece.kind() == Kind.STRING);
    diagnostics.warning(
        keyword.position(),
        isText
            ? String.join("", pieces.stream().map(Lexeme::unquoted).toList())
            : "pragma message requires parenthesized string");
  }

  /** Obeys a pragma that is meant for the preprocessor, and makes one token of any other. */
  Optional<Lexeme> obey(Lexeme place, List<Lexeme> tokens) {
    Lexeme first = Lexeme.at(tokens, 0);
    if (first.is("once")) {
      includedOnce.add(identity(currentFile.get()));
    }
    if (first.is("message")) {
      message(first, expander.expand(tokens.subList(1, tokens.size())));
      return Optional.empty();
    }
    boolean stacks = first.is("push_macro") || first.is("pop_macro");
    if (stacks) {
      Lexeme name = Lexeme.at(tokens, 2);
      if (name.kind() != Kind.STRING) {
        diagnostics.error(
            first.position(), first.text() + " takes a string literal in parentheses");
      } else if (first.is("push_macro")) {
        macros.push(name.unquoted());
      } else if (!macros.pop(name.unquoted())) {
        diagnostics.warning(name.position(), "pop_macro has no matching push_macro");
      }
    }
    if (stacks || first.is("once") || first.isEnd()) {
      return Optional.empty();
    }
    StringJoiner text = new StringJoiner(" ").add(first.text());
    List<Lexeme> rest = tokens.subList(1, tokens.size());
    for (Lexeme token : first.is("OPENCL") || first.is("STDC") ? rest : expander.expand(rest)) {
      text.add(token.text());
    }
    return Optional.of(place.replacedBy(Kind.PRAGMA, text.toString()));
  }
}
