package dev.clove.stencil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.clove.Device;
import dev.clove.stencil.generate.Target;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -Dclove.stencil.seeds=N} tries more stencils, from {@code clove.stencil.firstSeed} on. */
@Tag("slow")
class RandomStencilTest {
  private static final int STEPS = 2;

  private static final List<Schedule> SCHEDULES =
      List.of(
          Schedule.pointwise(),
          Schedule.tiled(8, 3, 2),
          Schedule.pencil(3),
          Schedule.pointwise().withVectorWidth(8),
          Schedule.tiled(4, 2).withUnroll(3),
          Schedule.pencil(4).withVectorWidth(2).withUnroll(2),
          Schedule.pencil(9).withVectorWidth(4).withTile(32, 8));

  static LongStream seeds() {
    long first = Long.getLong("clove.stencil.firstSeed", 0);
    return LongStream.range(first, first + Long.getLong("clove.stencil.seeds", 16));
  }

  /**
   * Every other schedule is generated as for a GPU, whose ranges are rounded up to whole groups.
   */
  @ParameterizedTest
  @MethodSource("seeds")
  void agreesWithTheNaiveEvaluatorUnderEverySchedule(long seed) {
    try (Device device = Device.open("cpu")) {
      for (int i = 0; i < SCHEDULES.size(); i++) {
        Target target =
            (seed + i) % 2 == 0 ? Target.of(device.info()) : new Target(Target.Kind.GPU, 256);
        check(seed, device, SCHEDULES.get(i), target);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void checkFindsNothingUnderAnySchedule(long seed) {
    try (Device device = Device.open("check")) {
      for (int i = 0; i < SCHEDULES.size(); i++) {
        Target target =
            (seed + i) % 2 == 0 ? Target.of(device.info()) : new Target(Target.Kind.GPU, 256);
        check(seed, device, SCHEDULES.get(i), target);
      }
    }
  }

  /** A driver compiles slowly, so each stencil gets one schedule. */
  @Test
  void agreesOnADriver() {
    try (Device device = Devices.driver()) {
      seeds()
          .filter(seed -> seed % 4 == 0)
          .forEach(
              seed ->
                  check(
                      seed,
                      device,
                      SCHEDULES.get((int) (seed % SCHEDULES.size())),
                      Target.of(device.info())));
    }
  }

  static void check(long seed, Device device, Schedule schedule, Target target) {
    var random = new RandomStencil(seed);
    Stencil stencil = Stencil.parse(random.text());
    assertThat(Stencil.parse(stencil.toString())).hasToString(stencil.toString());
    Map<String, Grid> grids = new HashMap<>();
    random.grids.forEach(grid -> grids.put(grid.name, Grid.of(device, grid.toArray())));
    Map<String, Object> bindings = new HashMap<>(grids);
    bindings.put("h", RandomStencil.SCALAR);
    double tolerance = random.grids.stream().allMatch(grid -> grid.isDouble) ? 1e-11 : 1e-4;
    try (var compiled = new CompiledStencil(Bindings.of(stencil, bindings), schedule, target)) {
      compiled.step(STEPS);
      random.evaluate(STEPS);
      String what = "seed %s, %s, %s:%n%s".formatted(seed, schedule, target, random.text());
      for (NaiveGrid grid : random.grids) {
        double[] cells = grids.get(grid.name).read().toDoubleArray();
        int[] wrong =
            IntStream.range(0, cells.length)
                .filter(
                    i ->
                        !(Math.abs(cells[i] - grid.cells[i])
                            <= tolerance * (1 + Math.abs(grid.cells[i]))))
                .limit(8)
                .toArray();
        assertThat(wrong)
            .as("wrong cells of %s%s with %s", grid.name, Arrays.toString(grid.shape), what)
            .isEmpty();
      }
      random.results.forEach(
          (name, value) ->
              assertThat(compiled.result(name))
                  .as("%s with %s", name, what)
                  .isCloseTo(value, within(tolerance * (1 + Math.abs(value)))));
    } finally {
      grids.values().forEach(Grid::close);
    }
  }
}
