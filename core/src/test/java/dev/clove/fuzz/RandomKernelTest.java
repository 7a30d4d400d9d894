package dev.clove.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Program;
import dev.clove.TestDevices.Target;
import dev.clove.fuzz.Jury.Finding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Random kernels give the same bits everywhere. docs/development.md describes the properties. */
class RandomKernelTest {
  private static final long FIRST = Long.getLong("clove.fuzz.first", 0);
  private static final int LAUNCHES = Integer.getInteger("clove.fuzz.launches", 1);
  private static final Duration PATIENCE =
      Duration.ofSeconds(Long.getLong("clove.fuzz.shrink", 20));
  private static final int KERNELS_IN_A_PROGRAM = 8;

  @Test
  void theVectorPathAgreesWithTheScalarPath() {
    assertAgreement(new Jury(Target.CPU_VECTOR, LAUNCHES, false), 24);
  }

  @Test
  @Tag("slow")
  void accessesBySegmentAgreeWithThoseByAddress() {
    assertAgreement(new Jury(Target.CPU_VECTOR, LAUNCHES, true), 8);
  }

  /** So many launches take a kernel through quick code and training, and often further. */
  @Test
  @Tag("slow")
  void everyTierAgreesWithTheScalarPath() {
    assertAgreement(new Jury(Target.CPU_TIERED, Math.max(LAUNCHES, 300), false), 4);
  }

  @Test
  void checkAgreesWithTheScalarPathAndFindsNothing() {
    assertAgreement(new Jury(Target.CHECK, LAUNCHES, false), 24);
  }

  @Test
  @Tag("slow")
  void poclAgreesWithTheScalarPath() {
    assertAgreement(new Jury(Target.POCL, LAUNCHES, false), 8);
  }

  @Test
  void resultsDependOnTheInput() {
    for (long seed = 0; seed < 12; seed++) {
      Specimen specimen = Generator.generate(seed);
      Program program = Jury.compile(Target.CPU_SCALAR.shared(), List.of(specimen));
      assertThat(results(Generator.generate(seed, 1), program))
          .as("%s", specimen)
          .isNotEqualTo(results(specimen, program));
    }
  }

  private static List<?> results(Specimen specimen, Program program) {
    return Jury.run(specimen, program, false).values().stream()
        .map(memory -> memory.asByteBuffer())
        .toList();
  }

  private static void assertAgreement(Jury jury, long usualCount) {
    var reports = new ArrayList<String>();
    try (jury) {
      LongStream.range(FIRST, FIRST + Long.getLong("clove.fuzz.count", usualCount))
          .mapToObj(Generator::generate)
          .gather(Gatherers.windowFixed(KERNELS_IN_A_PROGRAM))
          .flatMap(specimens -> jury.hear(specimens).entrySet().stream())
          .forEach(
              found ->
                  reports.add(
                      reports.isEmpty()
                          ? shrunk(jury, found.getKey(), found.getValue())
                          : brief(found.getKey(), found.getValue())));
    }
    assertThat(reports).withFailMessage(() -> String.join("\n", reports)).isEmpty();
  }

  private static String brief(Specimen specimen, Finding finding) {
    return "seed " + specimen.seed() + ": " + finding.kind() + ": " + finding.detail();
  }

  static String shrunk(Jury jury, Specimen specimen, Finding finding) {
    Code smallest =
        Shrinker.shrink(
            specimen.code(),
            code ->
                jury.hear(List.of(specimen.withCode(code))).values().stream()
                    .anyMatch(other -> other.kind().equals(finding.kind())),
            PATIENCE);
    Specimen small = specimen.withCode(smallest);
    return brief(small, jury.hear(List.of(small)).getOrDefault(small, finding)) + "\n" + small;
  }
}
