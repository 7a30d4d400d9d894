package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.clove.formats.Pictures;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class MultigridExamplesTest {
  @TempDir Path folder;

  /** Without the Vector API, which needs longer to warm up than these programs run. */
  private List<String> run(String example, String... arguments) throws Exception {
    ProcessBuilder java =
        Outcome.java(Outcome.PROJECT.resolve("examples").resolve(example).toString());
    java.command().removeAll(List.of("--add-modules", "jdk.incubator.vector"));
    java.command().addAll(List.of(arguments));
    java.environment().put("CLOVE_DEVICE", "cpu");
    return Outcome.of(folder, java).succeeded().out().lines().toList();
  }

  private static void hasNorm(String line, double published) {
    assertThat(Double.parseDouble(line.replaceFirst(".* norm (\\S+), .*, verified", "$1")))
        .isCloseTo(published, withinPercentage(1e-6));
  }

  @Test
  void nasMgGivesThePublishedNorms() throws Exception {
    List<String> lines = run("NasMg.java", "S", "W");
    hasNorm(lines.get(0), 5.307707005734e-5);
    hasNorm(lines.get(1), 6.467329375339e-6);
  }

  @Test
  void nasMgClassA() throws Exception {
    hasNorm(run("NasMg.java", "A").getFirst(), 2.433365309069e-6);
  }

  @Test
  void theStudyFindsTheDiscretisationsErrorAndConverges() throws Exception {
    List<String> lines = run("MultigridStudy.java", "64");
    assertThat(lines).anyMatch(line -> line.startsWith("error at 64^3: 1.000 converged"));
    assertThat(lines).filteredOn(line -> line.contains("disc: CONVERGED")).hasSize(4);
  }

  @Test
  void theDiscConductsHeatAway() throws Exception {
    List<String> lines = run("Conduction.java");
    assertThat(lines.getFirst()).startsWith("CONVERGED");
    // A plain plate would reach 2, and one with a full-height band as wide as the disc 1.46.
    assertThat(Double.parseDouble(lines.get(1).replace("temperatures from 0.000 to ", "")))
        .isBetween(1.46, 1.7);
    assertThat(Pictures.readBytes(folder.resolve("conduction.png")).shape())
        .containsExactly(129, 257, 4);
  }
}
