package dev.clove.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.preprocess.Includes;
import dev.clove.compiler.preprocess.Preprocessor;
import dev.clove.compiler.source.Diagnostics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FlatSourceTest {
  private static Includes includes(Map<String, String> files) {
    return (name, _, _) ->
        Optional.ofNullable(files.get(name)).map(text -> new Includes.Included(name, text));
  }

  private static List<String> tokens(String text, Includes includes) {
    return Preprocessor.run("main.cl", text, BuildOptions.NONE, includes, new Diagnostics())
        .stream()
        .filter(token -> !token.text().isEmpty())
        .map(token -> token.text() + "@" + token.position())
        .toList();
  }

  /** Flattens source, and checks that it still has the same tokens at the same places. */
  private static String flatten(String text, Map<String, String> files) {
    var lookups = new FlatSource.Lookups(includes(files), List.of());
    List<String> expected = tokens(text, lookups);
    String flat = new FlatSource("main.cl", text, DriverOptions.of(List.of()), lookups).text();
    assertThat(tokens(flat, Includes.NONE)).isNotEmpty().isEqualTo(expected);
    return flat;
  }

  @Test
  void keepsPlacesAcrossSkippedIncludes() {
    flatten(
        "a\n#if 0\n#include \"h\"\n#else\nb\n#include <h>\n#endif\nc\n#line 70 \"x\"\n#include \"h\"\nd",
        Map.of("h", "one\n\ntwo"));
  }

  @Test
  void leavesCommentsAndStringsAlone() {
    String flat =
        flatten(
            "/*\n#include \"h\"\n*/ a // \\\n#include \"h\"\n\"/*\" '\"'\n/* */ #inc\\\nlude \"g\" /*\n*/\nb",
            Map.of("h", "wrong", "g", "right"));
    assertThat(flat).contains("right").doesNotContain("wrong");
  }

  @Test
  void makesPastedSpacesPlainOutsideStrings() {
    String flat =
        flatten("#\u00a0include\u2003\"h\"\na\u200bb \"\u00a0\"", Map.of("h", "c\u00a0d\ufeffe"));
    assertThat(flat).contains("c d e", "a b \"\u00a0\"");
  }

  @Test
  void followsGuardsAndCycles() {
    flatten(
        "#if 0\n#include \"a\"\n#include \"b\"\n#endif\n#include \"a\"\n#include \"b\"\n#undef A\n#include \"a\"",
        Map.of(
            "a", "#ifndef A\n#define A\n#include \"b\"\nin_a\n#endif",
            "b", "#pragma once\n#include \"a\"\nin_b"));
  }

  @Test
  void repeatsAHeaderThatOnlyLooksGuarded() {
    flatten(
        "#include \"h\"\n#include \"h\"",
        Map.of("h", "#ifndef H\n#define H\nfirst\n#include \"h\"\n#else\nlater\n#endif"));
  }

  @Test
  void writesEachOfManyInterlockingHeadersOnce() {
    var files = new HashMap<String, String>();
    var earlier = new StringBuilder();
    for (int index = 0; index < 40; index++) {
      files.put(
          "h" + index,
          "#ifndef H%1$s\n#define H%1$s\n%2$sin_%1$s\n#endif".formatted(index, earlier));
      earlier.append("#include \"h").append(index).append("\"\n");
    }
    assertThat(flatten("#include \"h39\"", files)).containsOnlyOnce("in_0");
  }
}
