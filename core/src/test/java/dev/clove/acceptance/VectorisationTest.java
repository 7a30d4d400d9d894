package dev.clove.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.BuildOption;
import dev.clove.Explanation;
import dev.clove.Program;
import dev.clove.TestDevices.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VectorisationTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "laplace7.cl",
        "checkerboard.cl",
        "checkerboard.cl.h",
        "box-max.cl.h",
        "fdfd_curl.cl",
        "double_convert.cl"
      })
  void everyKernelTakesTheVectorPath(String file) {
    Program program =
        SharedKernels.compile(
            Target.CPU_VECTOR.shared(), file, BuildOption.parse("-D SX=20 -D SY=30 -D SZ=40"));
    assertThat(program.kernelNames())
        .isNotEmpty()
        .allSatisfy(
            name -> {
              Explanation explanation = program.kernel(name).explain();
              assertThat(explanation.path())
                  .as("%s: %s", name, explanation)
                  .isEqualTo(Explanation.Path.VECTOR);
            });
  }
}
