package dev.clove.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.Range;
import dev.clove.Source;
import dev.clove.TestDevices;
import dev.clove.TestDevices.Target;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Any tangle of jumps takes the same path after it has become blocks and loops. */
class JumpsTest {
  private static final int PROGRAMS = Integer.getInteger("clove.programs", 20);

  @ParameterizedTest
  @MethodSource(TestDevices.CPU)
  void randomJumpsTakeTheirPath(Target target) {
    Device device = target.shared();
    int[] starts = new Random(1).ints(50).toArray();
    for (int seed = 0; seed < PROGRAMS; seed++) {
      RandomJumps program = new RandomJumps(seed);
      String source =
          program.source("walk")
              + "kernel void run(global int *h) { h[get_global_id(0)] = walk(h[get_global_id(0)]); }";
      try (Buffer hashes = device.buffer(starts)) {
        device.compile(Source.of(source)).kernel().launch(Range.of(starts.length), hashes);
        assertThat(hashes.toIntArray())
            .as("seed %d:%n%s", seed, source)
            .isEqualTo(Arrays.stream(starts).map(program::run).toArray());
      }
    }
  }
}
