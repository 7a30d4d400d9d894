package dev.clove.compiler.preprocess;

import dev.clove.compiler.preprocess.Includes.Included;
import dev.clove.compiler.preprocess.Token.Kind;
import dev.clove.compiler.source.Diagnostics;
import dev.clove.compiler.source.Position;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Turns source text into tokens: obeys its directives and expands its macros. */
public final class Preprocessor {
  /** How deep files may include one another. */
  private static final int INCLUDE_DEPTH_LIMIT = 200;

  /** How many times one compilation may include a file. */
  private static final int INCLUDE_COUNT_LIMIT = 100_000;

  /** How many tokens a source may have, both as it is written and once it is expanded. */
  private static final int TOKEN_LIMIT = 1 << 21;

  private record OpenFile(Lexer lexer, Conditionals conditionals) {}

  private final Includes includes;
  private final Diagnostics diagnostics;
  private final Macros macros;
  private final Expander expander;
  private final Pragmas pragmas;
  private final Deque<OpenFile> files = new ArrayDeque<>();
  private final Deque<Lexeme> pending = new ArrayDeque<>();

  private int includeCount;
  private long characters;
  private long written;
  private Position end;

  private Preprocessor(
      String name, BuildOptions options, Includes includes, Diagnostics diagnostics) {
    this.includes = includes;
    this.diagnostics = diagnostics;
    this.macros = new Macros(options, diagnostics);
    this.expander = new Expander(macros, diagnostics, this::nextInSource);
    this.pragmas = new Pragmas(macros, expander, () -> files.element().lexer.name(), diagnostics);
    this.end = new Position(name, 1, 1, "");
  }

  /**
   * Preprocesses a text. Faults go to {@code diagnostics}.
   *
   * @param includes the only place where files are looked for, so it should cover {@link
   *     BuildOptions#includeDirectories}
   * @return the tokens, of which the last alone is {@link Kind#END}
   * @throws dev.clove.compiler.source.CompileException if there is no point in going on: a file is
   *     missing, a comment does not end, or a limit is reached
   */
  public static List<Token> run(
      String name, String text, BuildOptions options, Includes includes, Diagnostics diagnostics) {
    Preprocessor preprocessor = new Preprocessor(name, options, includes, diagnostics);
    preprocessor.open(preprocessor.end, name, text);
    for (String directive : options.directives()) {
      preprocessor.directive(Lexer.tokens("<command line>", directive, diagnostics));
    }
    return preprocessor.tokens();
  }

  /**
   * Whether a character outside ASCII counts as a space. The zero-width space does, and so does the
   * byte-order mark that joining two files leaves.
   */
  public static boolean isUnicodeSpace(char c) {
    return c > 0x7f && (Character.isSpaceChar(c) || c == 0x200b || c == 0xfeff);
  }

  private List<Token> tokens() {
    List<Token> tokens = new ArrayList<>();
    for (Lexeme token = expander.next(); !token.isEnd(); token = expander.next()) {
      checkTokens(tokens.size() + 1L, token.position(), diagnostics);
      if (token.is("_Pragma")) {
        pragmas.operator(token).ifPresent(pragma -> tokens.add(pragma.toToken()));
      } else if (token.kind() != Kind.OTHER || isPlausible(token)) {
        tokens.add(token.toToken());
      }
    }
    tokens.add(new Token(Kind.END, "", end));
    return tokens;
  }

  /** Reports the stray characters whose cause is known here. The rest are the parser's. */
  private boolean isPlausible(Lexeme stray) {
    char first = stray.text().charAt(stray.text().startsWith("L") ? 1 : 0);
    if (first == 0) {
      throw diagnostics.fatal(
          stray.position(), "null character: the file is binary, or is UTF-16 instead of UTF-8");
    }
    if (first == '"' || first == '\'') {
      diagnostics.error(stray.position(), "missing terminating " + first + " character");
      return false;
    }
    return true;
  }

  static void checkTokens(long count, Position where, Diagnostics diagnostics) {
    if (count > TOKEN_LIMIT) {
      throw diagnostics.fatal(where, "the source has more tokens than the limit of " + TOKEN_LIMIT);
    }
  }

  private void open(Position where, String name, String text) {
    characters += text.length();
    if (characters > Includes.SIZE_LIMIT) {
      throw diagnostics.fatal(
          where,
          "the source, with all that it includes, is longer than the limit of %s characters"
              .formatted(Includes.SIZE_LIMIT));
    }
    files.push(new OpenFile(new Lexer(name, text, diagnostics), new Conditionals(diagnostics)));
  }

  /** The next token that is neither skipped nor part of a directive. */
  private Lexeme nextInSource() {
    while (pending.isEmpty()) {
      OpenFile file = files.element();
      if (file.lexer.atEnd()) {
        file.conditionals.endOfFile();
        if (files.size() == 1) {
          return Lexeme.END;
        }
        files.pop();
        continue;
      }
      List<Lexeme> line = file.lexer.line();
      if (!line.isEmpty() && file.conditionals.active()) {
        written += line.size();
        checkTokens(written, line.getFirst().position(), diagnostics);
      }
      if (Lexeme.at(line, 0).isHash()) {
        directive(line);
      } else if (!line.isEmpty() && file.conditionals.active()) {
        pending.addAll(line);
        end = Lexeme.at(line, line.size()).position();
      }
    }
    return pending.remove();
  }

  private void directive(List<Lexeme> line) {
    if (line.size() == 1) {
      return;
    }
    Lexeme name = line.get(1);
    List<Lexeme> rest = line.subList(2, line.size());
    Conditionals conditionals = files.element().conditionals;
    switch (name.text()) {
      case "if" -> conditionals.open(name, () -> holds(name, rest));
      case "ifdef" -> conditionals.open(name, () -> isDefined(name, rest));
      case "ifndef" -> conditionals.open(name, () -> !isDefined(name, rest));
      case "elif" -> conditionals.branch(name, () -> holds(name, rest));
      case "elifdef" -> conditionals.branch(name, () -> isDefined(name, rest));
      case "elifndef" -> conditionals.branch(name, () -> !isDefined(name, rest));
      case "else" ->
          conditionals.branch(
              name,
              () -> {
                warnOfExtra(name, rest, 0);
                return true;
              });
      case "endif" -> {
        conditionals.close(name);
        if (conditionals.active()) {
          warnOfExtra(name, rest, 0);
        }
      }
      default -> {
        if (conditionals.active()) {
          obey(name, rest);
        }
      }
    }
  }

  private void obey(Lexeme name, List<Lexeme> rest) {
    switch (name.text()) {
      case "define" -> {
        Macro macro = namesMacro(name, rest) ? Macro.parse(rest, diagnostics) : null;
        if (macro != null) {
          macros.define(macro);
        }
      }
      case "undef" -> {
        if (namesMacro(name, rest)) {
          macros.undefine(rest.getFirst().text());
          warnOfExtra(name, rest, 1);
        }
      }
      case "include" -> include(name, rest);
      case "line" -> renumber(name, expander.expand(rest));
      case "error" -> diagnostics.error(name.position(), message(name, rest));
      case "warning" -> diagnostics.warning(name.position(), message(name, rest));
      case "pragma" -> pragmas.obey(name, rest).ifPresent(pending::add);
      case "ident" -> {}
      default -> {
        if (name.kind() == Kind.NUMBER) {
          // The line marker that another preprocessor leaves: # 12 "file" flags
          renumber(name, List.of(name, Lexeme.at(rest, 0)));
        } else {
          diagnostics.error(name.position(), "invalid preprocessing directive #" + name.text());
        }
      }
    }
  }

  private static String message(Lexeme directive, List<Lexeme> rest) {
    return rest.isEmpty() ? "#" + directive.text() : Lexeme.spell(rest);
  }

  private boolean holds(Lexeme directive, List<Lexeme> rest) {
    Queries queries = new Queries(macros, expander, this::hasInclude, diagnostics);
    List<Lexeme> tokens = expander.expand(rest, queries::answer);
    tokens.addFirst(directive);
    return Condition.holds(tokens, diagnostics);
  }

  private boolean isDefined(Lexeme directive, List<Lexeme> rest) {
    if (!namesMacro(directive, rest)) {
      return false;
    }
    warnOfExtra(directive, rest, 1);
    return macros.isDefined(rest.getFirst().text());
  }

  private boolean namesMacro(Lexeme directive, List<Lexeme> rest) {
    if (rest.isEmpty()) {
      diagnostics.error(directive.position(), "macro name missing");
      return false;
    }
    Lexeme name = rest.getFirst();
    boolean valid = name.isName() && !name.is("defined");
    if (!valid) {
      diagnostics.error(name.position(), "'" + name.text() + "' cannot be a macro name");
    }
    return valid;
  }

  private void warnOfExtra(Lexeme directive, List<Lexeme> rest, int operands) {
    if (rest.size() > operands) {
      diagnostics.warning(
          rest.get(operands).position(),
          "extra tokens at end of #" + directive.text() + " directive");
    }
  }

  private void include(Lexeme directive, List<Lexeme> rest) {
    Position where = (rest.isEmpty() ? directive : rest.getFirst()).position();
    String header = header(where, rest);
    Included file =
        find(where, header)
            .orElseThrow(() -> diagnostics.fatal(where, "'" + inner(header) + "' file not found"));
    if (pragmas.excludes(file.name())) {
      return;
    }
    if (files.size() > INCLUDE_DEPTH_LIMIT) {
      throw diagnostics.fatal(
          where, "#include nests deeper than the limit of " + INCLUDE_DEPTH_LIMIT);
    }
    if (++includeCount > INCLUDE_COUNT_LIMIT) {
      throw diagnostics.fatal(where, "more includes than the limit of " + INCLUDE_COUNT_LIMIT);
    }
    open(where, file.name(), file.text());
  }

  private boolean hasInclude(List<Lexeme> operand) {
    Position where = operand.getFirst().position();
    return find(where, header(where, operand)).isPresent();
  }

  /** The file that these tokens name, with its quotes or angle brackets. */
  private String header(Position where, List<Lexeme> written) {
    List<Lexeme> tokens = Lexeme.at(written, 0).isName() ? expander.expand(written) : written;
    Lexeme first = Lexeme.at(tokens, 0);
    if (first.kind() == Kind.STRING) {
      return first.text();
    }
    if (first.is("<") && tokens.getLast().is(">")) {
      return Lexeme.spell(tokens);
    }
    throw diagnostics.fatal(where, "expected \"FILENAME\" or <FILENAME>");
  }

  private static String inner(String header) {
    return header.substring(1, header.length() - 1);
  }

  private Optional<Included> find(Position where, String header) {
    try {
      return includes.find(inner(header), files.element().lexer.name(), header.startsWith("<"));
    } catch (UncheckedIOException e) {
      throw diagnostics.fatal(where, "cannot read '" + inner(header) + "': " + e.getMessage());
    }
  }

  private void renumber(Lexeme directive, List<Lexeme> operands) {
    String digits = Lexeme.at(operands, 0).text();
    Lexeme file = Lexeme.at(operands, 1);
    int line;
    try {
      line = Integer.parseInt(digits);
    } catch (NumberFormatException _) {
      diagnostics.error(directive.position(), "#line needs a number from 1 to 2147483647");
      return;
    }
    if (file.isEnd() || file.kind() == Kind.STRING) {
      String name = file.isEnd() ? directive.position().file() : file.unquoted();
      files.element().lexer.renumber(line, name);
    } else {
      diagnostics.error(file.position(), "#line needs its file name in double quotes");
    }
  }
}
