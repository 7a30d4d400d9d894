package dev.clove.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Diagnostic;
import dev.clove.compiler.preprocess.Includes;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BuildLogTest {
  @Test
  void aLogThatIgnoresLineDirectivesIsMappedBack() {
    Includes header = (name, _, _) -> Optional.of(new Includes.Included("a\\" + name, "\nfirst;"));
    var source =
        new FlatSource(
            "main.cl",
            "#include \"h.h\"\n\nsecond;",
            DriverOptions.of(List.of("-DN=1")),
            new FlatSource.Lookups(header, List.of()));
    List<String> lines = source.text().lines().toList();
    String log =
        "<kernel>:%d:1: warning: one\n<kernel>:%d:2: error: two"
            .formatted(lines.indexOf("first;") + 1, lines.indexOf("second;") + 1);
    assertThat(BuildLog.parse(log, source))
        .containsExactly(
            new Diagnostic(Diagnostic.Severity.WARNING, "a\\h.h", 2, 1, "one", "first;"),
            new Diagnostic(Diagnostic.Severity.ERROR, "main.cl", 3, 2, "two", "second;"));
  }
}
