package dev.clove.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Diagnostic;
import dev.clove.Finding;
import dev.clove.TestDevices.Target;
import dev.clove.testing.KernelTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the kernels in {@code src/test/faults}. A line that ends in {@code // finds KIND VARIABLE
 * COUNT} must give that finding, and one that ends in {@code // with} must be in a note.
 */
final class FaultyKernelsTest {
  static List<Path> files() throws IOException {
    return KernelTests.find(Path.of("src/test/faults"));
  }

  static List<Finding> findings(Path file) throws IOException {
    return KernelTests.on(Target.CHECK.shared()).run(file).getFirst().findings();
  }

  @ParameterizedTest
  @MethodSource("files")
  void givesTheFindingsThatItsCommentsName(Path file) throws IOException {
    List<String> expected = new ArrayList<>();
    List<Integer> noted = new ArrayList<>();
    List<String> lines = Files.readAllLines(file);
    for (int number = 1; number <= lines.size(); number++) {
      String line = lines.get(number - 1);
      if (line.contains("// finds ")) {
        expected.add(number + ": " + line.replaceFirst(".*// finds ", ""));
      } else if (line.endsWith("// with")) {
        noted.add(number);
      }
    }
    List<Finding> found = findings(file);
    assertThat(expected).isNotEmpty();
    assertThat(found.stream().map(FaultyKernelsTest::summary))
        .as("%s %s", file, found)
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(
            found.stream()
                .flatMap(finding -> finding.notes().stream())
                .map(Diagnostic::line)
                .toList())
        .as("%s", found)
        .containsAll(noted);
  }

  private static String summary(Finding finding) {
    return "%s: %s %s %s"
        .formatted(
            finding.diagnostic().line(),
            finding.kind(),
            finding.variable().isEmpty() ? "-" : finding.variable(),
            finding.count());
  }
}
