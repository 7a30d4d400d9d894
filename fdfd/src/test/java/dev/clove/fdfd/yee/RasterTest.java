package dev.clove.fdfd.yee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Boundary;
import dev.clove.fdfd.scene.Extent;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Point;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Shape;
import dev.clove.fdfd.scene.Span;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RasterTest {
  private static final Material GLASS = Material.of(2);

  private static Medium medium(Scene.Builder builder) {
    Scene scene = builder.wavelengths(1000).build();
    return new Medium(new Raster(scene, Mesh.of(scene)), 1000);
  }

  private static Scene.Builder plane() {
    Extent axis = Extent.of(0, 100, 10).withBoundary(Boundary.PERIODIC);
    return Scene.builder().grid(Axis.X, axis).grid(Axis.Y, axis);
  }

  @Test
  void aFlatFaceIsHarmonicAcrossAndArithmeticAlong() {
    Medium medium = medium(plane().add(new Shape.Box(GLASS, Region.ALL.x(0, 43))));
    var cell = new Cell(4, 5, 0);
    assertThat(medium.epsilon(0, cell).re()).isCloseTo(1 / (0.3 / 4 + 0.7), within(1e-12));
    assertThat(medium.epsilon(1, cell).re()).isCloseTo(0.8 * 4 + 0.2, within(1e-12));
    assertThat(medium.epsilon(2, new Cell(0, 5, 0)).re())
        .as("across the period's end")
        .isCloseTo(2.5, within(1e-12));
  }

  @Test
  void shapesThatTouchLeaveNoSeam() {
    var corners =
        List.of(
            new Shape.Vertex(43, -50),
            new Shape.Vertex(200, -50),
            new Shape.Vertex(200, 200),
            new Shape.Vertex(43, 200));
    Medium medium =
        medium(
            plane()
                .add(new Shape.Box(GLASS, Region.ALL.x(-1, 43)))
                .add(new Shape.Polygon(GLASS, corners, Axis.Z, Span.ALL)));
    IntStream.range(0, 3)
        .forEach(
            component ->
                assertThat(medium.epsilon(component, new Cell(4, 5, 0)).re())
                    .isCloseTo(4, within(1e-12)));
  }

  @Test
  void curvedAndSlantedShapesKeepTheirArea() {
    var triangle =
        List.of(new Shape.Vertex(12, 9), new Shape.Vertex(12, 81), new Shape.Vertex(88, 37));
    Map.of(
            new Shape.Polygon(GLASS, triangle, Axis.Z, Span.ALL),
            72 * 76 / 2.0,
            new Shape.Sphere(GLASS, new Point(48, 53, 30), 50),
            Math.PI * 40 * 40)
        .forEach(
            (shape, area) -> {
              Medium medium = medium(plane().add(shape));
              double sum =
                  IntStream.range(0, 100)
                      .mapToDouble(i -> medium.epsilon(2, new Cell(i / 10, i % 10, 0)).re() - 1)
                      .sum();
              assertThat(sum / 3 * 100).isCloseTo(area, withinPercentage(0.1));
            });
  }

  @Test
  void whatTouchesTheRangesEndGoesOnThroughThePml() {
    Medium medium =
        medium(
            Scene.builder()
                .grid(Axis.X, Extent.of(0, 100, 10))
                .add(new Shape.Box(GLASS, Region.ALL.x(0, 50)))
                .add(new Shape.Box(GLASS, Region.ALL.x(100, 150))));
    assertThat(medium.epsilon(1, new Cell(0, 0, 0)).re()).isEqualTo(4);
    assertThat(medium.epsilon(1, new Cell(22, 0, 0)).re()).isEqualTo(1);
  }

  @Test
  void cellsGrowGraduallyFromARefinement() {
    Ruler ruler = Ruler.of(Extent.of(-1000, 1000, 50).refined(0, 220, 5));
    assertThat(ruler.node(ruler.nearest(221))).isEqualTo(220);
    assertThat(ruler.nearest(220) - ruler.nearest(0)).isEqualTo(44);
    for (int i = 1; i < ruler.count(); i++) {
      assertThat(ruler.width(i)).isLessThanOrEqualTo(50);
      assertThat(ruler.width(i) / ruler.width(i - 1)).isBetween(1 / 1.2, 1.2);
    }
  }
}
