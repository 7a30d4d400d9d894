package dev.clove.compiler.preprocess;

import dev.clove.compiler.preprocess.Token.Kind;
import dev.clove.compiler.source.Diagnostics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Replaces macros in a stream of tokens (C99 6.10.3). Each replacement goes on a stack to be
 * scanned again, and its macro stays disabled until the scan has gone past its last token.
 */
final class Expander {
  /** How deep macro calls may lie in one another's arguments. */
  private static final int NESTING_LIMIT = 256;

  /** How many characters all the expansions of one compilation may come to. */
  private static final int EXPANSION_LIMIT = 1 << 24;

  /** Tokens to scan: a macro's replacement, or with no macro a list that scanning cannot leave. */
  private record Context(Iterator<Lexeme> tokens, @Nullable String macro) {}

  private final Macros macros;
  private final Diagnostics diagnostics;
  private final Supplier<Lexeme> source;
  private final Deque<Context> contexts = new ArrayDeque<>();
  private final Set<String> disabled = new HashSet<>();
  private @Nullable Lexeme lookahead;
  private int nesting;
  private long expanded;

  Expander(Macros macros, Diagnostics diagnostics, Supplier<Lexeme> source) {
    this.macros = macros;
    this.diagnostics = diagnostics;
    this.source = source;
  }

  /** The next token that no macro replaces. */
  Lexeme next() {
    boolean spaced = false;
    while (true) {
      Lexeme token = unexpanded();
      if (spaced && !token.spaced()) {
        token = token.placed(token.position(), true);
      }
      if (!token.isName() || token.painted()) {
        return token;
      }
      Macro macro = macros.find(token.text());
      if (macro == null) {
        return macros.isComputed(token.text()) ? macros.compute(token) : token;
      }
      if (macro.functionLike() && !opensCall()) {
        return token;
      }
      List<List<Lexeme>> arguments = macro.functionLike() ? arguments(macro, token) : List.of();
      if (arguments != null) {
        contexts.push(new Context(substitute(macro, token, arguments).iterator(), token.text()));
        disabled.add(token.text());
      }
      spaced = token.spaced();
    }
  }

  /** The next token, even if it names a macro. */
  Lexeme unexpanded() {
    if (lookahead != null) {
      Lexeme token = lookahead;
      lookahead = null;
      return token;
    }
    while (!contexts.isEmpty()) {
      Context context = contexts.element();
      if (context.tokens.hasNext()) {
        Lexeme token = context.tokens.next();
        return token.isName() && disabled.contains(token.text()) ? token.paint() : token;
      }
      if (context.macro == null) {
        return Lexeme.END;
      }
      disabled.remove(context.macro);
      contexts.pop();
    }
    return source.get();
  }

  /** Expands a list as if nothing followed it. */
  List<Lexeme> expand(List<Lexeme> tokens) {
    return expand(tokens, UnaryOperator.identity());
  }

  /** Passes each token of the result through {@code filter}, which may read on in the list. */
  List<Lexeme> expand(List<Lexeme> tokens, UnaryOperator<Lexeme> filter) {
    if (++nesting > NESTING_LIMIT) {
      throw diagnostics.fatal(
          Lexeme.at(tokens, 0).position(),
          "macro calls nest deeper than the limit of " + NESTING_LIMIT);
    }
    contexts.push(new Context(tokens.iterator(), null));
    List<Lexeme> result = new ArrayList<>();
    for (Lexeme token = next(); !token.isEnd(); token = next()) {
      result.add(filter.apply(token));
    }
    contexts.pop();
    nesting--;
    return result;
  }

  private boolean opensCall() {
    Lexeme token = unexpanded();
    lookahead = token.is("(") ? null : token;
    return token.is("(");
  }

  /** Reads up to the closing parenthesis. Reports a call that is wrong, and gives null. */
  private @Nullable List<List<Lexeme>> arguments(Macro macro, Lexeme use) {
    int count = macro.parameters().size();
    List<List<Lexeme>> arguments = new ArrayList<>();
    arguments.add(new ArrayList<>());
    int depth = 0;
    for (Lexeme token = unexpanded(); depth > 0 || !token.is(")"); token = unexpanded()) {
      if (token.isEnd()) {
        return refuse(macro, use, "unterminated call of macro '" + use.text() + "'");
      }
      charge(use, 1);
      depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if (depth == 0 && token.is(",") && !(macro.variadic() && arguments.size() == count)) {
        arguments.add(new ArrayList<>());
      } else {
        arguments.getLast().add(token);
      }
    }
    if (count == 0 && arguments.size() == 1 && arguments.getFirst().isEmpty()) {
      return List.of();
    }
    if (macro.variadic() && arguments.size() == count - 1) {
      arguments.add(List.of());
    }
    if (arguments.size() != count) {
      String amount = arguments.size() < count ? "few" : "many";
      return refuse(macro, use, "too " + amount + " arguments for macro '" + use.text() + "'");
    }
    return arguments;
  }

  private @Nullable List<List<Lexeme>> refuse(Macro macro, Lexeme use, String message) {
    diagnostics.error(use.position(), message);
    diagnostics.note(macro.name().position(), "macro '" + use.text() + "' defined here");
    return null;
  }

  private List<Lexeme> substitute(Macro macro, Lexeme use, List<List<Lexeme>> arguments) {
    List<Lexeme> body = macro.body();
    List<Lexeme> result = new ArrayList<>();
    Map<Integer, List<Lexeme>> expandedArguments = new HashMap<>();
    boolean leftIsEmpty = false;
    int at = 0;
    while (at < body.size()) {
      boolean pasted = at > 0 && body.get(at).isPaste();
      at += pasted ? 1 : 0;
      Lexeme token = body.get(at).placed(use.position(), at > 0 && body.get(at).spaced());
      int parameter = macro.parameter(at++);
      List<Lexeme> piece;
      if (macro.functionLike() && token.isHash()) {
        piece = List.of(stringify(token, arguments.get(macro.parameter(at++))));
      } else if (parameter < 0) {
        piece = List.of(token);
      } else if (pasted || (at < body.size() && body.get(at).isPaste())) {
        piece = arguments.get(parameter);
      } else {
        piece = expandedArguments.computeIfAbsent(parameter, p -> expand(arguments.get(p)));
      }
      charge(use, piece);
      boolean joins = pasted && !leftIsEmpty;
      boolean rest = macro.variadic() && parameter == arguments.size() - 1;
      if (joins && rest && result.getLast().is(",")) {
        // As in GNU C, ", ## __VA_ARGS__" pastes nothing, and drops the comma if nothing follows.
        if (piece.isEmpty()) {
          result.removeLast();
        }
        joins = false;
      }
      if (!piece.isEmpty()) {
        Lexeme first = piece.getFirst();
        if (joins) {
          result.addAll(paste(result.removeLast(), first, use));
        } else {
          result.add(first.placed(first.position(), token.spaced()));
        }
        result.addAll(piece.subList(1, piece.size()));
      }
      leftIsEmpty = piece.isEmpty() && !joins;
    }
    return result;
  }

  private void charge(Lexeme use, List<Lexeme> piece) {
    for (Lexeme token : piece) {
      expanded += token.text().length() + 1;
    }
    charge(use, 0);
  }

  private void charge(Lexeme use, int characters) {
    expanded += characters;
    if (expanded > EXPANSION_LIMIT) {
      throw diagnostics.fatal(
          use.position(),
          "macros expand to more than the limit of " + EXPANSION_LIMIT + " characters");
    }
  }

  private static Lexeme stringify(Lexeme hash, List<Lexeme> argument) {
    List<Lexeme> escaped = new ArrayList<>();
    for (Lexeme token : argument) {
      boolean quoted = token.kind() == Kind.STRING || token.kind() == Kind.CHARACTER;
      escaped.add(quoted ? token.replacedBy(token.kind(), Lexeme.escape(token.text())) : token);
    }
    return hash.replacedBy(Kind.STRING, '"' + Lexeme.spell(escaped) + '"');
  }

  private List<Lexeme> paste(Lexeme left, Lexeme right, Lexeme use) {
    String text = left.text() + right.text();
    charge(use, left.text().length());
    List<Lexeme> tokens = text.startsWith("/*") ? List.of() : Lexer.tokens("", text, diagnostics);
    if (tokens.size() == 1 && tokens.getFirst().is(text)) {
      return List.of(tokens.getFirst().placed(use.position(), left.spaced()));
    }
    diagnostics.error(use.position(), "pasting formed '" + text + "', which is not a token");
    return List.of(left, right);
  }
}
