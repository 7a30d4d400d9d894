package dev.clove.compiler.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.compiler.source.Diagnostic.Severity;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiagnosticsTest {
  private static final Position HERE = new Position("a.cl", 3, 6, "\tint x;");

  @Test
  void theCaretFollowsTabs() {
    assertThat(new Diagnostic(Severity.ERROR, HERE, "no").render())
        .isEqualTo("a.cl:3:6: error: no\n\tint x;\n\t    ^");
  }

  @Test
  void aLongLineIsWindowedAroundTheCaret() {
    Position position = new Position("a.cl", 1, 5001, "a".repeat(5000) + "X" + "b".repeat(5000));
    List<String> lines = new Diagnostic(Severity.NOTE, position, "m").render().lines().toList();
    assertThat(lines.get(1)).hasSizeLessThan(200).startsWith("...a").endsWith("b...");
    assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf('X'));
  }

  @Test
  void aPositionWithoutSourceShowsOnlyItsName() {
    assertThat(new Diagnostic(Severity.WARNING, Position.NONE, "m").render())
        .isEqualTo("<generated>: warning: m");
  }

  @Test
  void silencedWarningsTakeTheirNotesAlong() {
    Diagnostics diagnostics = new Diagnostics(true, true);
    diagnostics.warning(HERE, "w");
    diagnostics.note(HERE, "about w");
    diagnostics.throwIfErrors();
    diagnostics.error(HERE, "e");
    diagnostics.note(HERE, "about e");
    assertThat(diagnostics.all()).extracting(Diagnostic::message).containsExactly("e", "about e");
  }

  @Test
  void warningsCanBeErrors() {
    Diagnostics diagnostics = new Diagnostics(false, true);
    diagnostics.warning(HERE, "w");
    assertThatThrownBy(diagnostics::throwIfErrors).hasMessageStartingWith("a.cl:3:6: error: w\n");
  }

  @Test
  void theTwentiethErrorStops() {
    Diagnostics diagnostics = new Diagnostics();
    for (int i = 1; i < 20; i++) {
      diagnostics.error(HERE, "e");
    }
    assertThatThrownBy(() -> diagnostics.error(HERE, "last"))
        .isInstanceOf(CompileException.class)
        .hasMessageContainingAll("last", "too many errors");
  }
}
