package dev.clove.fdfd.yee;

import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Direction;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.SceneException;
import dev.clove.fdfd.scene.Shape;
import dev.clove.fdfd.scene.Source;
import dev.clove.fdfd.scene.Span;
import dev.clove.fdfd.scene.Units;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A scene's cells, and the faces that its ports, monitors and plane waves fall on. */
public final class Layout {
  private static final int CELLS_PER_WAVELENGTH = 10;
  private static final int PORT_MARGIN = 2;

  private final Scene scene;
  private final Mesh mesh;
  private final List<LitRegion> litRegions = new ArrayList<>();

  /** Refuses whatever does not fit the cells. It allocates nothing of the grid's size. */
  public Layout(Scene scene) {
    this.scene = scene;
    mesh = Mesh.of(scene);
    for (Source source : scene.sources()) {
      if (source instanceof Source.PlaneWave wave) {
        litRegions.add(LitRegion.of(wave, mesh));
      }
    }
    List<Face> launches = new ArrayList<>();
    litRegions.forEach(region -> launches.addAll(region.faces()));
    scene.ports().stream()
        .filter(Port::isExcited)
        .forEach(port -> launches.add(PortWaves.launchFace(face(port))));
    scene
        .ports()
        .forEach(
            port -> checkClear(port, "port '" + port.name() + "'", List.of(face(port)), launches));
    scene
        .monitors()
        .forEach(
            monitor ->
                checkClear(monitor, "monitor '" + monitor.name() + "'", faces(monitor), launches));
  }

  public Scene scene() {
    return scene;
  }

  public Mesh mesh() {
    return mesh;
  }

  List<LitRegion> litRegions() {
    return litRegions;
  }

  Face face(Port port) {
    Face face = face(port, port.direction(), port.position(), port.window());
    Ruler ruler = mesh.ruler(face.normal());
    if (face.node() < ruler.first() + PORT_MARGIN || face.node() > ruler.last() - PORT_MARGIN) {
      throw new SceneException(
          port,
          "port '%s' must lie at least %s cells inside the grid, which runs from %s"
              .formatted(port.name(), PORT_MARGIN, ruler.extent().range()));
    }
    return face;
  }

  List<Face> faces(Monitor monitor) {
    return switch (monitor) {
      case Monitor.Plane plane ->
          List.of(face(plane, plane.direction(), plane.position(), plane.window()));
      case Monitor.Box box -> {
        Block block = block(box, box.region());
        yield Arrays.stream(mesh.axes())
            .boxed()
            .flatMap(
                axis ->
                    Stream.of(-1, 1)
                        .map(
                            side ->
                                new Face(
                                    block.at(axis, block.end(axis, side)),
                                    axis,
                                    box.inward() ? -side : side)))
            .toList();
      }
    };
  }

  private Face face(Serializable part, Direction direction, double position, Region window) {
    int normal = direction.axis().ordinal();
    return new Face(
        block(part, window).at(normal, mesh.ruler(normal).nearest(position)),
        normal,
        direction.sign());
  }

  private Block block(Serializable part, Region region) {
    Block block = mesh.block(region);
    for (Axis axis : Axis.values()) {
      if (block.cells(axis.ordinal()) == 0) {
        throw new SceneException(
            part,
            "the range in %s, %s, holds less than one cell".formatted(axis, region.along(axis)));
      }
    }
    return block;
  }

  /** A face reads the fields one cell to each side, which must be both total or both scattered. */
  private static void checkClear(
      Serializable part, String what, List<Face> faces, List<Face> launches) {
    for (Face face : faces) {
      for (Face launch : launches) {
        if (face.normal() == launch.normal()
            && face.block().shades(launch.block(), face.normal())
            && (face.node() == launch.node() || face.node() == launch.moved(-1).node())) {
          throw new SceneException(
              part,
              "%s lies where a wave is launched; move it three cells along %s"
                  .formatted(what, Axis.values()[face.normal()]));
        }
      }
    }
  }

  /** What is allowed, but unlikely to give what was meant. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    List<Shape> shapes = new ArrayList<>(List.of(new Shape.Box(scene.background(), Region.ALL)));
    for (int i = 0; i < scene.shapes().size(); i++) {
      Shape shape = scene.shapes().get(i);
      if (IntStream.range(0, 3).allMatch(axis -> reaches(shape, axis))) {
        shapes.add(shape);
      } else {
        warnings.add("shape " + (i + 1) + " lies outside the grid, and has no effect");
      }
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
    return warnings;
  }

  private boolean reaches(Shape shape, int axis) {
    Span span = shape.bounds().along(Axis.values()[axis]);
    Span range = mesh.ruler(axis).extent().range();
    return mesh.ruler(axis).isFlat()
        ? span.contains(0)
        : span.from() < range.to() && span.to() > range.from();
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
          Units.show(wavelength),
          index,
          cells(),
          axis,
          Units.show(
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
