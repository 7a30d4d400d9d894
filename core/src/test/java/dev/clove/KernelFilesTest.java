package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.clove.TestDevices.Target;
import dev.clove.testing.KernelTests;
import dev.clove.testing.TestResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the kernel tests in {@code src/test/cl}, one file a feature, on every device. */
final class KernelFilesTest {
  static Stream<Arguments> files() throws IOException {
    return KernelTests.find(Path.of("src/test/cl")).stream()
        .flatMap(file -> TestDevices.all().stream().map(target -> arguments(file, target)));
  }

  @Test
  void checkFindsFaultsOnlyAtTheEdgesOfImages() throws IOException {
    List<TestResult> results = KernelTests.on(Target.CHECK.shared()).run(Path.of("src/test/cl"));
    assertThat(results)
        .filteredOn(result -> result.status() != TestResult.Status.PASSED)
        .allMatch(result -> !result.findings().isEmpty())
        .extracting(TestResult::name)
        .containsExactly(
            "a read outside gives the border colour, not the next row",
            "a write outside does nothing");
  }

  @ParameterizedTest
  @MethodSource("files")
  void passes(Path file, Target target) throws IOException {
    List<TestResult> results = KernelTests.on(target.shared()).run(file);
    assertThat(results).isNotEmpty().allSatisfy(TestResult::check);
    for (TestResult result : results) {
      boolean skipped = result.status() == TestResult.Status.SKIPPED;
      assertThat(skipped && TestDevices.cpu().contains(target)).as(result.detail()).isFalse();
      assumeFalse(skipped, result::detail);
    }
  }
}
