package dev.clove.stencil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Scalar;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.stencil.divide.Block;
import dev.clove.stencil.divide.Cells;
import dev.clove.stencil.divide.Conductor;
import dev.clove.stencil.divide.Division;
import dev.clove.stencil.divide.Patch;
import dev.clove.stencil.divide.Round;
import dev.clove.stencil.divide.Worker;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code -Dclove.stencil.divisions=N} tries more random stencils. */
class DivisionTest {
  private static final Device DEVICE = Device.open(DeviceChoice.named("cpu").withThreads(1));
  private static final String JACOBI =
      """
      boundary u = periodic
      v[i=1:-1, j=1:-1] = h * (u[i-1,j] + u[i+1,j] + u[i,j-1] + u[i,j+1])
      swap u, v
      """;

  @AfterAll
  static void closeDevice() {
    DEVICE.close();
  }

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("clove.stencil.divisions", 24));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomStencilGivesTheBitsOfTheUndividedRun(long seed) throws IOException {
    var stencil = new RandomStencil(seed);
    Map<String, HostArray> grids = new LinkedHashMap<>();
    stencil.grids.forEach(grid -> grids.put(grid.name, grid.toArray()));
    // Sums are rounded in another order, which shows in whatever reads them.
    String text =
        stencil.text().contains("tanh(e0)")
            ? stencil.text().replaceFirst("e0 = \\w+", "e0 = max")
            : stencil.text();
    var random = new Random(seed);
    compare(text, grids, 2 + random.nextInt(6), random.nextInt(4), 3, 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        JACOBI,
        "u[i=:, j=:] = u[j, i] + h * v[i, j]; v += u",
        "u[0, j=:] = u[-2, j]; u[-1, j=:] = u[1, j]; u[i=1:-1, j=:] += h * (u[i-1,j] - u[i+1,j])",
        "u[i=:, j=:] = u[47 - i, j] * h + u[20, 3]; e = u[40, 2] + v[1, 1]; v *= sin(e)",
        "init:\nu[i=:, j=:] = i * j\nstep:\na = cos(t); u *= a; m = max(abs(u)); u /= m; n = m + a",
        """
        boundary u = neumann, dirichlet(t + i)
        u[i=1:-1:2, j=1:-1:2 | i=2:-1:2, j=2:-1:2] = h * (u[i-1,j] + u[i+1,j] + u[i,j-1] + u[i,j+1])
        u[i=1:-1:2, j=2:-1:2 | i=2:-1:2, j=1:-1:2] = h * (u[i-1,j] + u[i+1,j] + u[i,j-1] + u[i,j+1])
        c[i=:, j=:] = u[2*i, 2*j] + u[2*i+1, 2*j+1]
        u[i=1:-1, j=1:-1] += h * (c[i/2, j/2] - c[(i+1)/2, (j+1)/2])
        e = norm2(c); f = min(u[47 - i, j] + v[i, j] + c[i/2, 3]); g = mean(u[i=::3, j=5:9])
        """
      })
  void soDoesEachKindOfReach(String text) throws IOException {
    Map<String, HostArray> grids = new LinkedHashMap<>();
    grids.put("u", noise(1, 48, 48));
    grids.put("v", noise(2, 48, 48));
    grids.put("c", noise(3, 24, 24));
    compare(text, grids, 7, 3, 0, 7, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1e-30", "1e-12", "1e18", "1e30"})
  void blocksAgreeOnANormWhoseSquaresLeaveTheRange(String size) throws IOException {
    String text = "e = norm2(u[i, j] * (i < 20 ? S : S / 4)) / S".replace("S", size);
    assertThat(compare(text, Map.of("u", noise(1, 40, 30)), 3, 0, 1).results().get("e"))
        .isBetween(13.0, 16.0);
  }

  @Test
  @Tag("slow")
  void soDoADriverAndTheChecker() throws IOException {
    String text = JACOBI + "u[i=1:, j=:] += u[j, i-1]; e = max(u) + v[3, 3]";
    Map<String, HostArray> grids = Map.of("u", noise(1, 18, 18), "v", noise(2, 18, 18));
    try (Device checker = Device.open("check")) {
      compareOn(checker, text, grids, 3, 2, 3);
    }
    try (Device driver = Devices.driver()) {
      compareOn(driver, text, grids, 3, 2, 3);
    }
  }

  @Test
  void aHaloHasOneRowForEachStepAndSide() throws IOException {
    Conductor run =
        compare(JACOBI, Map.of("u", noise(1, 258, 66), "v", noise(2, 258, 66)), 4, 5, 9);
    assertThat(run.rounds()).isEqualTo(2);
    assertThat(run.deepest()).isEqualTo(5);
    // 4 blocks with 2 sides, in rows of 64 floats. The last filling of ghost cells takes 2 more.
    assertThat(run.sent()).isBetween(4 * 2 * 9 * 256L, (4 * 2 * 9 + 4) * 256L);
  }

  @Test
  void onlyAReductionThatAGridReadsEndsARound() throws IOException {
    Map<String, HostArray> grids = Map.of("u", noise(1, 40, 8));
    assertThat(compare("u *= h; a = sum(u); h += 0 * t", grids, 3, 0, 6).rounds()).isEqualTo(1);
    assertThat(compare("a = max(u); u /= a + h", grids, 3, 0, 6).rounds()).isEqualTo(7);
  }

  @Test
  void aShortFirstAxisIsNotCut() {
    var shape = new Division.Shape("u", Scalar.FLOAT, new long[] {3, 400, 500});
    var division = new Division(Stencil.parse("u *= 2"), List.of(shape), Set.of(), 4);
    assertThat(division.owned(1, 0)).isEqualTo(shape.cells().with(1, 100, 200));
  }

  @Test
  void aLineThatGathersAWholeGridIntoOneBlockIsRefused() {
    var division =
        new Division(
            Stencil.parse("u *= 2\nu[i=0:10] = u[400000000 * i]"),
            List.of(new Division.Shape("u", Scalar.FLOAT, new long[] {4_000_000_000L})),
            Set.of(),
            250);
    assertThatThrownBy(() -> new Conductor(division, Map.of(), 0, () -> null))
        .isInstanceOf(StencilException.class)
        .hasMessageStartingWith("stencil:2:1: this line cannot be divided: its reads are so");
  }

  @Test
  void partsFollowEachOtherInCOrder() {
    Cells whole = Cells.whole(3, 5, 7);
    for (long most : new long[] {1, 4, 7, 20, 35, 80, 200}) {
      long place = 0;
      for (Cells part : whole.parts(most).toList()) {
        assertThat(part.count()).isBetween(1L, most);
        assertThat(whole.place(part.low())).isEqualTo(place);
        place += part.count();
        assertThat(whole.place(part.indices(part.count() - 1))).isEqualTo(place - 1);
      }
      assertThat(place).isEqualTo(whole.count());
    }
  }

  private static HostArray noise(long seed, long... shape) {
    return HostArray.of(new Random(seed).doubles(Cells.whole(shape).count()).toArray(), shape)
        .convert(ElementType.FLOAT32);
  }

  private static Conductor compare(
      String text, Map<String, HostArray> offered, int count, int depth, long... stretches)
      throws IOException {
    return compareOn(DEVICE, text, offered, count, depth, stretches);
  }

  private static Conductor compareOn(
      Device device,
      String text,
      Map<String, HostArray> offered,
      int count,
      int depth,
      long... stretches)
      throws IOException {
    Stencil stencil = Stencil.parse(text);
    List<String> names = stencil.names().stream().filter(offered::containsKey).toList();
    Map<String, Object> bindings = new HashMap<>(Map.of("h", 0.375));
    List<Division.Shape> shapes = new ArrayList<>();
    List<Patch> whole = new ArrayList<>();
    for (String name : names) {
      HostArray array = offered.get(name);
      Grid grid = Grid.of(device, array);
      bindings.put(name, grid);
      shapes.add(new Division.Shape(name, grid.type(), grid.shape()));
      whole.add(
          new Patch(
              Cells.whole(array.shape()),
              array.type(),
              array.data().toArray(ValueLayout.JAVA_BYTE)));
    }
    var division = new Division(stencil, shapes, Set.of("h"), count);
    var worker = new Worker(division, device, device::compile);
    var conductor = new Conductor(division, Map.of("h", 0.375), depth, () -> worker);
    List<Block> blocks = new ArrayList<>();
    for (int number = 0; number < division.blocks(); number++) {
      int block = number;
      blocks.add(
          new Block(
              block,
              IntStream.range(0, names.size())
                  .mapToObj(grid -> whole.get(grid).cut(division.owned(block, grid)))
                  .toList()));
    }
    try (CompiledStencil compiled = stencil.compile(bindings)) {
      for (long steps : stretches) {
        compiled.step(steps);
        conductor.step(steps, round -> advance(worker, blocks, round));
        for (int grid = 0; grid < names.size(); grid++) {
          for (Block block : blocks) {
            whole.get(grid).paste(block.grids().get(grid));
          }
          assertThat(whole.get(grid).array().toDoubleArray())
              .as("%s in %s blocks, %s deep:%n%s", names.get(grid), count, depth, text)
              .isEqualTo(((Grid) bindings.get(names.get(grid))).read().toDoubleArray());
        }
        assertThat(conductor.outputs()).isEqualTo(compiled.outputs());
        assertThat(conductor.results().keySet())
            .containsExactlyElementsOf(compiled.results().keySet());
        conductor
            .results()
            .forEach(
                (name, value) ->
                    assertThat(value)
                        .as("%s of%n%s", name, text)
                        .isCloseTo(compiled.result(name), within(1e-5 * (1 + Math.abs(value)))));
      }
    } finally {
      names.forEach(name -> ((Grid) bindings.get(name)).close());
    }
    return conductor;
  }

  private static List<double[]> advance(Worker worker, List<Block> blocks, Round round) {
    List<Round.Parcel> parcels =
        blocks.stream().flatMap(block -> round.parcels(block).stream()).toList();
    blocks.replaceAll(
        block ->
            worker.advance(
                block,
                round,
                parcels.stream().filter(each -> each.receiver() == block.number()).iterator()));
    return blocks.stream().map(Block::partials).toList();
  }
}
