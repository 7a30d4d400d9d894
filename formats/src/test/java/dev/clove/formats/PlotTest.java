package dev.clove.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlotTest {
  @TempDir Path folder;

  @BeforeAll
  static void needFonts() {
    assumeTrue(Plot.obstacle().isEmpty(), () -> Plot.obstacle().orElseThrow());
  }

  private static FieldPlot quadrants() {
    return new FieldPlot(
        "title",
        new FieldPlot.Scale("x", new double[] {0, 1, 4}),
        new FieldPlot.Scale("y", new double[] {0, 1, 2}),
        HostArray.of(new double[] {-1, 0, 0, 1}, 2, 2),
        HeatMap.diverging(1),
        "bar");
  }

  @Test
  void cellsAreToScaleWithYUp() {
    BufferedImage image = quadrants().draw();
    var lowLeft = new Color(image.getRGB(76 + 150, 44 + 300));
    var topRight = new Color(image.getRGB(76 + 170, 44 + 20));
    assertThat(lowLeft.getBlue()).isGreaterThan(2 * lowLeft.getRed());
    assertThat(topRight.getRed()).isGreaterThan(2 * topRight.getBlue());
  }

  @Test
  void panelsShareAPictureWhateverTheirValues() throws IOException {
    var gaps =
        new LinePlot("", "x", "y")
            .logarithmic()
            .add("gaps", new double[] {1, 2, 3}, new double[] {0, 1e-3, Double.NaN});
    var point = new LinePlot("", "x", "y").add("point", new double[] {1}, new double[] {1});
    var nothing = new LinePlot("", "x", "y").add("nothing", new double[0], new double[0]);
    Plot.write(folder.resolve("all.png"), 2, List.of(gaps, point, nothing, quadrants()));
    assertThat(Pictures.readBytes(folder.resolve("all.png")).shape()).startsWith(920, 1800);
  }

  @Test
  void ticksAreRound() {
    assertThat(Ticks.between(-0.31, 0.7, 6).stream().map(Ticks::label))
        .containsExactly("−0.2", "0", "0.2", "0.4", "0.6");
    assertThat(Ticks.label(2.5e-7)).isEqualTo("2.5e−7");
  }
}
