package dev.clove.compiler.preprocess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuildOptionsTest {
  private static BuildOptions parse(String line) {
    return BuildOptions.parse(BuildOptions.split(line));
  }

  @Test
  void splitsLikeAShellButKeepsWindowsPaths() {
    assertThat(BuildOptions.split(" -I \"a b\"\t-I'c d' -Ie\\ f -DS=\\\"x\\\" -IC:\\cl\\inc\n"))
        .containsExactly("-I", "a b", "-Ic d", "-Ie f", "-DS=\"x\"", "-IC:\\cl\\inc");
  }

  @Test
  void readsFlagsAndFolders() {
    BuildOptions options = parse("-w -I 'a b' -Ic -cl-single-precision-constant -cl-std=CL1.1");
    assertThat(options.includeDirectories()).containsExactly(Path.of("a b"), Path.of("c"));
    assertThat(options.silenceWarnings()).isTrue();
    assertThat(options.singlePrecisionConstants()).isTrue();
    assertThat(options.warningsAreErrors()).isFalse();
    assertThat(options.languageVersion()).isEqualTo(110);
    assertThat(parse("")).isEqualTo(BuildOptions.NONE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-cl-nonsense", "-D", "-cl-std=CL2.0", "stray", "-I\"open"})
  void aWrongOptionIsNamed(String line) {
    assertThatIllegalArgumentException().isThrownBy(() -> parse(line)).withMessageContaining(line);
  }
}
