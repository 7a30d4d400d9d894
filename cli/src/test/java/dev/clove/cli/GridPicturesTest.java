package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.clove.formats.HeatMap;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GridPicturesTest {
  @TempDir Path folder;

  /** Runs an example as its own comment says to. */
  private Outcome example(String name, String more) throws IOException {
    String words =
        Files.readString(Outcome.PROJECT.resolve("examples").resolve(name))
            .replaceFirst("(?s).*?\\./clove ([^\r\n]*).*", "$1")
            .replace("examples/", "../examples/")
            .replace("--save u=", "--save u=@");
    return Outcome.of(folder, words + " --device cpu --save u=@u.npy" + more);
  }

  private void isDrawn(String file, HeatMap map, HostArray values) throws IOException {
    float[] rgba = Pictures.readBytes(folder.resolve(file)).toFloatArray();
    assertThat(
            IntStream.range(0, rgba.length)
                .filter(i -> i % 4 < 3)
                .mapToDouble(i -> rgba[i])
                .toArray())
        .isEqualTo(map.render(values).toDoubleArray());
  }

  @Test
  void heatSpreadsAndIsConserved() throws IOException {
    assertThat(example("heat.stencil", " --save u=@u.tif").succeeded().err())
        .contains("heat.png: the colours run from");
    HostArray u = Npy.read(folder.resolve("u.npy"));
    isDrawn("heat.png", HeatMap.fitting(u), u);
    // The middle of a bar 29 cells wide is at erf(14.5 / sqrt(4 * 0.2 * 300)).
    assertThat(u.getDouble(120 * 322 + 260)).isCloseTo(0.8144, within(1e-3));
    assertThat(Arrays.stream(u.toDoubleArray()).sum())
        .isCloseTo(2 * Math.PI * 60 * 20 + 159 * 29, within(40.0));
    assertThat(Pictures.readLinear(folder.resolve("u.tif")).getDouble(4 * (120 * 322 + 260)))
        .isEqualTo(u.getDouble(120 * 322 + 260));
  }

  @Test
  void wavesFromTwoSlitsCancelWhereTheirPathsDifferByHalfAWave() throws IOException {
    example("wave.stencil", "").succeeded();
    HostArray u = Npy.read(folder.resolve("u.npy"));
    isDrawn("wave.png", HeatMap.diverging(1), u);
    // 140 cells behind slits 60 apart, the paths differ by 8 at 19 rows from the middle.
    assertThat(amplitude(u, 120)).isGreaterThan(0.4);
    assertThat(amplitude(u, 140)).isLessThan(0.15);
  }

  private static double amplitude(HostArray u, long row) {
    return IntStream.range(196, 205)
        .mapToDouble(j -> Math.abs(u.getDouble(row * 322 + j)))
        .max()
        .orElseThrow();
  }

  @Test
  void aWrongRangeIsRefused() throws IOException {
    for (String range : new String[] {"1", "1,0", "0,x", "0,1,2", "0,Infinity"}) {
      example("heat.stencil", " --range " + range).refused("--range", range);
    }
  }
}
