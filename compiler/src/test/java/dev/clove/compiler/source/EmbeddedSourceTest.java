package dev.clove.compiler.source;

import static dev.clove.compiler.source.EmbeddedSource.embed;
import static dev.clove.compiler.source.EmbeddedSource.extract;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddedSourceTest {
  @Test
  void linesKeepTheHeadersNumbers() {
    String header =
        """
        #include "other.h" // a "quote"
        static const char* source = /* "no" */
        "int a;\\n"

        "#define X \\\\\\n"

        "1\\n"
        "\\x41\\101\\u00e9"
        ;
        """;
    String source = "\n\nint a;\n\n#define X \\\n1\n\nAAé";
    assertThat(extract("h", header)).isEqualTo(source);
    assertThat(extract("h", "\ufeff" + header.replace("\n", "\r\n"))).isEqualTo(source);
  }

  @Test
  void readsRawStringsAndMacros() {
    assertThat(extract("h", "// c\nR\"x(a \"b\" \\n)x\"")).isEqualTo("\na \"b\" \\n");
    assertThat(extract("h", "#ifndef S\n#define S \"a\" \\\n \"b\"\n#endif")).isEqualTo("\nab");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "\n\n", "a\"b\\\n'\r\n\tc", "??/ ???= é1 😀 \0007", "/* x */ // y\n#z"})
  void anyTextRoundTrips(String source) {
    String header = embed("k", source);
    assertThat(header).matches("[ -~\n]*").doesNotContain("??");
    assertThat(extract("h", header)).isEqualTo(source);
  }

  @Test
  void faultsAreNamed() {
    assertThatThrownBy(() -> extract("h", "int a;")).hasMessageContaining("no C string");
    assertThatThrownBy(() -> extract("h", "a =\n \"b\n;"))
        .hasMessageStartingWith("h:2:2: error: missing terminating");
    assertThatThrownBy(() -> extract("h", "a = \"b\"; c = \"d\";")).hasMessageContaining("second");
    assertThatThrownBy(() -> extract("h", "\"\\x100\"")).hasMessageContaining("out of range");
    assertThatThrownBy(() -> extract("h", "\"\\q\"")).hasMessageContaining("unknown escape");
    assertThatThrownBy(() -> extract("h", "\"\\")).hasMessageContaining("missing terminating");
    assertThatThrownBy(() -> embed("a-b", "")).hasMessageContaining("'a-b'");
  }
}
