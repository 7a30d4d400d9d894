package dev.clove.fdfd.yee;

import dev.clove.fdfd.GridAxis;
import dev.clove.fdfd.YeeGrid;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Direction;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.SceneException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A scene's cells, and the faces that its ports, monitors and plane waves fall on. */
public final class Layout {
  private static final int PORT_MARGIN = 2;

  private final Scene scene;
  private final Mesh mesh;
  private final List<LitRegion> litRegions = new ArrayList<>();

  /** Refuses whatever does not fit the cells. It allocates nothing of the grid's size. */
  public Layout(Scene scene) {
    this.scene = scene;
    mesh = Mesh.of(scene);
    for (LightSource source : scene.sources()) {
      if (source instanceof LightSource.PlaneWave wave) {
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

  /** A grid of this size, with some Bloch phase wherever a solve will have one. */
  public YeeGrid outline() {
    return new YeeGrid(outline(0), outline(1), outline(2));
  }

  private GridAxis outline(int axis) {
    Ruler ruler = mesh.ruler(axis);
    boolean lags =
        ruler.extent().blochPhase() != 0
            || (ruler.isPeriodic()
                && litRegions.stream().anyMatch(region -> region.slantsThrough(axis)));
    return ruler.forSolver(1, 1, 1).withBloch(lags ? 1 : 0);
  }

  List<LitRegion> litRegions() {
    return litRegions;
  }

  public Face face(Port port) {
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
}
