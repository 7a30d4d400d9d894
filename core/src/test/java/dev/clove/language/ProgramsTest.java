package dev.clove.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Program;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.TestDevices.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs programs that check themselves. PoCL runs them too, which shows that they are right. */
class ProgramsTest {
  private static final int ITEMS = 24;

  static List<Arguments> programs() {
    List<Arguments> all = new ArrayList<>();
    for (String file :
        List.of("scalars", "vectors", "aggregates", "functions", "groups", "geometry")) {
      for (Target target : List.of(Target.CPU_VECTOR, Target.CPU_SCALAR, Target.POCL)) {
        all.add(Arguments.of(file + ".cl", target));
      }
    }
    // PoCL has no half arithmetic.
    all.add(Arguments.of("halves.cl", Target.CPU_VECTOR));
    all.add(Arguments.of("halves.cl", Target.CPU_SCALAR));
    return all;
  }

  @ParameterizedTest
  @MethodSource("programs")
  void everyCheckHolds(String file, Target target) {
    Device device = target.shared();
    Source source = Source.resource(ProgramsTest.class, file);
    List<String> text = source.text().lines().toList();
    Program program = device.compile(source);
    List<String> failed = new ArrayList<>();
    for (String kernel : program.kernelNames()) {
      try (Buffer lines = device.buffer(Scalar.INT, ITEMS);
          Buffer zeros = device.buffer(Scalar.INT, 128)) {
        program.kernel(kernel).launch(Range.of(ITEMS).withLocal(8), lines, zeros);
        Arrays.stream(lines.toIntArray())
            .filter(line -> line != 0)
            .distinct()
            .forEach(line -> failed.add(line + ": " + text.get(line - 1)));
      }
    }
    assertThat(program.kernelNames()).isNotEmpty();
    assertThat(failed).isEmpty();
  }
}
