package dev.clove.fdfd.yee;

import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Boundary;
import dev.clove.fdfd.scene.Extent;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Shape;
import dev.clove.fdfd.scene.Span;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what is allowed in a scene, but unlikely to give what was meant. */
public final class Warnings {
  private static final int CELLS_PER_WAVELENGTH = 10;

  private final Scene scene;
  private final Mesh mesh;

  private Warnings(Layout layout) {
    scene = layout.scene();
    mesh = layout.mesh();
  }

  public static List<String> of(Layout layout) {
    return new Warnings(layout).all();
  }

  private List<String> all() {
    List<String> warnings = new ArrayList<>();
    List<Shape> shapes = new ArrayList<>(List.of(new Shape.Box(scene.background(), Region.ALL)));
    List<Shape> outside = new ArrayList<>();
    for (Shape shape : scene.shapes()) {
      (IntStream.range(0, 3).allMatch(axis -> reaches(shape, axis)) ? shapes : outside).add(shape);
    }
    if (!outside.isEmpty()) {
      warnings.add(
          "the shape at %s lies outside the grid, and has no effect%s"
              .formatted(
                  place(outside.getFirst().bounds()),
                  outside.size() == 1 ? "" : "; nor have " + (outside.size() - 1) + " more"));
    }
    shapes.stream()
        .filter(shape -> !(shape.material() instanceof Material.Conductor))
        .flatMap(this::resolutions)
        .min(Comparator.comparingDouble(Resolution::cells))
        .filter(worst -> worst.cells() < CELLS_PER_WAVELENGTH)
        .ifPresent(worst -> warnings.add(worst.toString()));
    if (scene.materials().stream()
        .anyMatch(
            material ->
                scene.wavelengths().stream()
                    .anyMatch(wavelength -> Raster.index(material, wavelength).im() > 0))) {
      warnings.add("a material has a negative k, which amplifies; k > 0 absorbs");
    }
    for (Port port : scene.ports()) {
      if (facesAway(port)) {
        warnings.add(
            "port '%s' faces away from the device; its direction is the way in, not the way out"
                .formatted(port.name()));
      }
    }
    return warnings;
  }

  /**
   * Whether a port has another port or a source behind it, and ahead only a straight run to a PML.
   */
  private boolean facesAway(Port port) {
    Axis axis = port.direction().axis();
    int sign = port.direction().sign();
    Extent extent = mesh.ruler(axis.ordinal()).extent();
    if ((sign > 0 ? extent.high() : extent.low()) != Boundary.PML) {
      return false;
    }
    Span ahead =
        sign > 0
            ? new Span(port.position(), extent.range().to())
            : new Span(extent.range().from(), port.position());
    List<Double> leads =
        Stream.concat(
                scene.ports().stream()
                    .filter(other -> other.direction().axis() == axis)
                    .map(Port::position),
                scene.sources().stream().map(source -> place(source, axis)))
            .map(place -> sign * (place - port.position()))
            .toList();
    return leads.stream().anyMatch(lead -> lead < 0)
        && leads.stream().allMatch(lead -> lead <= 0)
        && scene.shapes().stream().noneMatch(shape -> changesWithin(shape, axis, ahead));
  }

  /** A plane wave along another axis may light any place on this one, and is nowhere. */
  private static double place(LightSource source, Axis axis) {
    return switch (source) {
      case LightSource.Dipole dipole -> dipole.position().along(axis);
      case LightSource.PlaneWave wave ->
          wave.direction().axis() == axis ? wave.entry() : Double.NaN;
    };
  }

  private static String place(Region bounds) {
    return Stream.of(Axis.values())
        .filter(axis -> !bounds.along(axis).equals(Span.ALL))
        .map(axis -> axis + " = " + bounds.along(axis))
        .collect(Collectors.joining(", "));
  }

  private static boolean changesWithin(Shape shape, Axis axis, Span stretch) {
    Span bounds = shape.bounds().along(axis);
    boolean runsThrough =
        shape instanceof Shape.Box
            && bounds.contains(stretch.from())
            && bounds.contains(stretch.to());
    return overlaps(bounds, stretch) && !runsThrough;
  }

  private static boolean overlaps(Span one, Span other) {
    return one.from() < other.to() && one.to() > other.from();
  }

  private boolean reaches(Shape shape, int axis) {
    Span span = shape.bounds().along(Axis.values()[axis]);
    Span range = mesh.ruler(axis).extent().range();
    return mesh.ruler(axis).isFlat() ? span.contains(0) : overlaps(span, range);
  }

  private record Resolution(Axis axis, double width, double wavelength, double index) {
    double cells() {
      return wavelength / index / width;
    }

    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "the grid is too coarse: at %s, a wavelength in the index %.4g spans only %.1f cells in %s; use a step of %s or less",
          Lengths.show(wavelength),
          index,
          cells(),
          axis,
          Lengths.show(
              new BigDecimal(
                      wavelength / index / CELLS_PER_WAVELENGTH,
                      new MathContext(2, RoundingMode.DOWN))
                  .doubleValue()));
    }
  }

  private Stream<Resolution> resolutions(Shape shape) {
    double wavelength =
        Collections.max(
            scene.wavelengths(),
            Comparator.comparingDouble(each -> Raster.index(shape.material(), each).abs() / each));
    Block block = mesh.block(shape.bounds());
    return Arrays.stream(mesh.axes())
        .mapToObj(
            axis -> {
              Ruler ruler = mesh.ruler(axis);
              int from = Math.min(block.end(axis, -1), ruler.last() - 1);
              double widest =
                  IntStream.range(from, Math.max(from + 1, block.end(axis, 1)))
                      .mapToDouble(ruler::width)
                      .max()
                      .orElseThrow();
              return new Resolution(
                  Axis.values()[axis],
                  widest,
                  wavelength,
                  Raster.index(shape.material(), wavelength).abs());
            });
  }
}
