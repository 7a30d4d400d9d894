package dev.clove.icd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** piglit's programs for the host API, where Debian's package has installed them. */
@Tag("slow")
class PiglitApiTest {
  /** These fail on PoCL too. docs/icd.md says why. */
  private static final Set<String> FAILING =
      Set.of(
          "cl-api-create-program-with-binary",
          "cl-api-get-extension-function-address-for-platform",
          "cl-custom-use-sub-buffer-in-kernel");

  @TestFactory
  Stream<DynamicTest> eachProgramPasses(@TempDir Path folder) throws Exception {
    Hosts hosts = Hosts.in(folder);
    List<Path> programs =
        hosts
            .run("sh", "-c", "ls /usr/lib/*/piglit/bin/cl-api-* /usr/lib/*/piglit/bin/cl-custom-*")
            .out()
            .lines()
            .map(Path::of)
            .toList();
    assumeFalse(programs.isEmpty(), "piglit is not installed");
    return programs.stream()
        .filter(program -> !FAILING.contains(program.getFileName().toString()))
        .map(
            program ->
                DynamicTest.dynamicTest(
                    program.getFileName().toString(),
                    () ->
                        assertThat(hosts.run(program.toString()).succeeded().out())
                            .contains("{\"result\": \"pass\" }")));
  }
}
