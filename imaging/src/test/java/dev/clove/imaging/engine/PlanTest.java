package dev.clove.imaging.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.Device;
import dev.clove.formats.ElementType;
import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Picture;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Values;
import dev.clove.imaging.operations.Registry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlanTest {
  private static final Region PICTURE = new Region(0, 0, 30_000, 30_000);
  private static final Call CALL = Code.PIXELS.call("any");

  private final Plane input =
      Plane.read(new Picture.InMemory(PICTURE, ElementType.UINT8, new byte[0][]));

  private static Plane filter(Plane plane, int columns, int rows) {
    return plane.gather(CALL, region -> region.grown(columns, rows));
  }

  private static Plane blur(Plane plane, Abyss abyss) {
    return filter(filter(plane.as(Format.PREMULTIPLIED).extend(abyss), 13, 0), 0, 13).crop(PICTURE);
  }

  private static List<Stage> plan(Plane plane, boolean gpu) {
    return Planner.plan(plane, plane.bounds(), ElementType.FLOAT32, gpu);
  }

  private static Job job(Plane plane, long budget) {
    try (var device = Device.open("cpu")) {
      return new Job(
          plane,
          plane.bounds(),
          ElementType.UINT8,
          device.info(),
          new Settings(false, budget, Region.EMPTY, _ -> {}),
          false);
    }
  }

  @Test
  void pointStepsConversionsShiftsAndCropsAreOneKernel() {
    Plane linear = input.as(Format.LINEAR).map(CALL).crop(PICTURE);
    Plane other = input.shift(5, 5).crop(new Region(5, 5, 9, 9)).as(Format.PREMULTIPLIED);
    assertThat(
            plan(
                linear.combine(linear.map(CALL), CALL).combine(other, CALL).as(Format.PERCEPTUAL),
                false))
        .hasSize(1);
  }

  @Test
  void aSeparableFilterIsThreeKernelsOnAProcessorAndTwoOnAGpu() {
    Plane floats = Plane.read(new Picture.InMemory(PICTURE, ElementType.FLOAT32, new byte[0][]));
    Plane result = blur(floats, Abyss.CLAMP).as(Format.LINEAR).map(CALL);
    assertThat(plan(result, false)).hasSize(3);
    assertThat(plan(result, true)).hasSize(2);
  }

  @Test
  void aSharedNodeIsComputedOnceForATile() {
    Plane shared = blur(input, Abyss.CLAMP);
    List<Stage> stages = plan(shared.combine(shared.shift(2, 1), CALL), false);
    var schedule = new Schedule(stages, new Region(100, 100, 50, 50), false);
    assertThat(schedule.tasks().stream().map(task -> task.region))
        .containsExactly(
            new Region(85, 86, 78, 77),
            new Region(85, 86, 78, 77),
            new Region(98, 86, 52, 77),
            new Region(98, 99, 52, 51),
            new Region(100, 100, 50, 50));
    assertThat(schedule.slotBytes()).hasSize(2);
  }

  @Test
  void distantUsesAndLoopsDoNotDragInAllBetween() {
    Plane looped = blur(input, Abyss.LOOP);
    List<Stage> stages = plan(looped.combine(looped.shift(-20_000, -20_000), CALL), false);
    assertThat(new Schedule(stages, new Region(0, 0, 64, 64), false).work())
        .isLessThan(20 * 90 * 90);
  }

  @Test
  void tilesAndBandsKeepWithinTheBudget() {
    long budget = 48 << 20;
    Job job = job(blur(input, Abyss.CLAMP), budget);
    assertThat(job.footprint.total()).isLessThanOrEqualTo(budget / 3);
    assertThat(2L * job.tiling.height() * PICTURE.width() * 4).isLessThanOrEqualTo(budget / 3);
  }

  @Test
  void aMarginThatNoDeviceHoldsIsRefusedBeforeAllocation() {
    assertThatThrownBy(() -> job(filter(input.extend(Abyss.CLAMP), 1 << 20, 1 << 20), 0))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("margins");
  }

  private static List<String> programsForTheWeb(int width, int height) {
    Plane plane = picture(width, height);
    plane = apply("fit", Map.of("width", 1600, "height", 1600), plane, null);
    plane = apply("unsharp-mask", Map.of(), plane, null);
    plane = apply("watermark", Map.of("size", 0.2), plane, picture(300, 60));
    return plan(plane, false).stream().map(Stage::source).toList();
  }

  private static Plane picture(int width, int height) {
    return Plane.read(
        new Picture.InMemory(new Region(0, 0, width, height), ElementType.UINT8, new byte[0][]));
  }

  private static Plane apply(String name, Map<String, ?> values, Plane input, Plane aux) {
    return Registry.named(name).apply(new Values(values, false, input.bounds(), null), input, aux);
  }

  @Test
  void photographsOfOtherSizesNeedNoOtherPrograms() {
    List<String> landscape = programsForTheWeb(6000, 4000);
    assertThat(programsForTheWeb(1921, 1083)).isEqualTo(landscape);
    // The mark is shrunk for this one, by small kernels of its own.
    assertThat(programsForTheWeb(3024, 4032)).endsWith(landscape.getLast());
  }
}
