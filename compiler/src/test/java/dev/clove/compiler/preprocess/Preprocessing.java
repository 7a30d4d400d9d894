package dev.clove.compiler.preprocess;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.Diagnostics;
import java.util.List;
import java.util.stream.Collectors;

/** Runs the preprocessor for tests. */
final class Preprocessing {
  private Preprocessing() {}

  static List<Token> tokens(String name, String source, String options, Includes includes) {
    Diagnostics diagnostics = new Diagnostics();
    BuildOptions parsed = BuildOptions.parse(BuildOptions.split(options));
    List<Token> tokens = Preprocessor.run(name, source, parsed, includes, diagnostics);
    diagnostics.throwIfErrors();
    return tokens;
  }

  static List<Token> tokens(String source) {
    return tokens("a.cl", source, "", Includes.NONE);
  }

  static String join(List<Token> tokens) {
    return tokens.stream().map(Token::text).collect(Collectors.joining(" ")).strip();
  }

  /** The resulting tokens, with a space between each two. */
  static String expand(String source) {
    return join(tokens(source));
  }

  static void assertRefused(String source, String message) {
    assertThatThrownBy(() -> tokens(source))
        .isInstanceOf(CompileException.class)
        .hasMessageContaining(message);
  }
}
