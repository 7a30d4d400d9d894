package dev.clove.fdfd.sweep;

import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Direction;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Shape;
import dev.clove.fdfd.scene.Span;
import dev.clove.formats.FieldPlot;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where a slice cuts the shapes, sources, ports and monitors of a scene. */
final class Outlines {
  private final Scene scene;
  private final Slice slice;
  private final Axis u;
  private final Axis v;
  private final Axis normal;
  private final AffineTransform toUnits;
  private final List<java.awt.Shape> edges;

  Outlines(Scene scene, Slice slice) {
    this.scene = scene;
    this.slice = slice;
    u = Axis.values()[slice.u()];
    v = Axis.values()[slice.v()];
    normal = Axis.values()[slice.normal()];
    toUnits = AffineTransform.getScaleInstance(1 / slice.unit(), 1 / slice.unit());
    Map<Material, Area> areas = new LinkedHashMap<>();
    for (List<Shape> layer : layers()) {
      Material material = layer.getFirst().material();
      Area cut = union(layer);
      areas.computeIfAbsent(material, _ -> new Area()).add(cut);
      areas.entrySet().stream()
          .filter(other -> !other.getKey().equals(material))
          .forEach(other -> other.getValue().subtract(cut));
    }
    areas.remove(scene.background());
    edges = areas.values().stream().map(toUnits::createTransformedShape).toList();
  }

  /** The shapes that the slice cuts, in runs of one material. */
  private List<List<Shape>> layers() {
    List<List<Shape>> layers = new ArrayList<>();
    for (Shape shape : scene.shapes()) {
      if (shape.bounds().along(normal).contains(slice.level())) {
        if (layers.isEmpty() || !layers.getLast().getFirst().material().equals(shape.material())) {
          layers.add(new ArrayList<>());
        }
        layers.getLast().add(shape);
      }
    }
    return layers;
  }

  /** By halves, since adding the holes of a lattice one by one takes quadratic time. */
  private Area union(List<Shape> shapes) {
    if (shapes.size() == 1) {
      return cut(shapes.getFirst());
    }
    Area area = union(shapes.subList(0, shapes.size() / 2));
    area.add(union(shapes.subList(shapes.size() / 2, shapes.size())));
    return area;
  }

  private Area cut(Shape shape) {
    return switch (shape) {
      case Shape.Box box -> new Area(rectangle(box.bounds()));
      case Shape.Sphere sphere ->
          disc(
              sphere.centre().along(u),
              sphere.centre().along(v),
              halfChord(sphere.radius(), sphere.centre().along(normal)));
      case Shape.Cylinder cylinder when cylinder.axis() == normal ->
          disc(cylinder.centre().first(), cylinder.centre().second(), cylinder.radius());
      case Shape.Cylinder cylinder -> {
        double half =
            halfChord(cylinder.radius(), coordinate(cylinder.centre(), cylinder.axis(), normal));
        Axis across = cylinder.axis() == u ? v : u;
        double middle = coordinate(cylinder.centre(), cylinder.axis(), across);
        yield band(cylinder, across, middle - half, middle + half);
      }
      case Shape.Polygon polygon when polygon.axis() == normal -> {
        var path = new Path2D.Double();
        path.moveTo(polygon.vertices().getLast().first(), polygon.vertices().getLast().second());
        polygon.vertices().forEach(vertex -> path.lineTo(vertex.first(), vertex.second()));
        yield new Area(path);
      }
      case Shape.Polygon polygon -> lengthwise(polygon);
    };
  }

  private Area lengthwise(Shape.Polygon polygon) {
    Axis across = polygon.axis() == u ? v : u;
    List<Double> crossings = new ArrayList<>();
    Shape.Vertex start = polygon.vertices().getLast();
    for (Shape.Vertex end : polygon.vertices()) {
      double from = coordinate(start, polygon.axis(), normal) - slice.level();
      double to = coordinate(end, polygon.axis(), normal) - slice.level();
      if ((from <= 0) != (to <= 0)) {
        crossings.add(
            (coordinate(start, polygon.axis(), across) * to
                    - coordinate(end, polygon.axis(), across) * from)
                / (to - from));
      }
      start = end;
    }
    Collections.sort(crossings);
    var area = new Area();
    for (int i = 0; i < crossings.size(); i += 2) {
      area.add(band(polygon, across, crossings.get(i), crossings.get(i + 1)));
    }
    return area;
  }

  private static double coordinate(Shape.Vertex vertex, Axis extruded, Axis axis) {
    return extruded.others().getFirst() == axis ? vertex.first() : vertex.second();
  }

  private double halfChord(double radius, double centre) {
    return Math.sqrt(Math.max(0, radius * radius - Math.pow(centre - slice.level(), 2)));
  }

  private static Area disc(double centreU, double centreV, double radius) {
    return new Area(
        new Ellipse2D.Double(centreU - radius, centreV - radius, 2 * radius, 2 * radius));
  }

  private Area band(Shape shape, Axis across, double from, double to) {
    return from < to
        ? new Area(rectangle(shape.bounds().with(across, new Span(from, to))))
        : new Area();
  }

  /** An endless side is moved to just out of sight. */
  private Rectangle2D rectangle(Region region) {
    var rectangle = new Rectangle2D.Double();
    rectangle.setFrameFromDiagonal(
        near(u, region.along(u).from()),
        near(v, region.along(v).from()),
        near(u, region.along(u).to()),
        near(v, region.along(v).to()));
    return rectangle;
  }

  private double near(Axis axis, double coordinate) {
    Span range = slice.mesh().ruler(axis.ordinal()).extent().range();
    double margin = (range.to() - range.from()) / 20;
    return Math.clamp(coordinate, range.from() - margin, range.to() + margin);
  }

  FieldPlot addEdges(FieldPlot plot) {
    edges.forEach(plot::outline);
    return plot;
  }

  FieldPlot addMarks(FieldPlot plot) {
    scene
        .ports()
        .forEach(
            port -> plane(plot, port.name(), port.direction(), port.position(), port.window()));
    for (Monitor monitor : scene.monitors()) {
      switch (monitor) {
        case Monitor.Plane plane ->
            plane(plot, plane.name(), plane.direction(), plane.position(), plane.window());
        case Monitor.Box box -> box(plot, box.name(), box.region());
      }
    }
    for (LightSource source : scene.sources()) {
      switch (source) {
        case LightSource.Dipole dipole ->
            plot.mark(
                "dipole",
                toUnits.createTransformedShape(
                    new Rectangle2D.Double(
                        dipole.position().along(u), dipole.position().along(v), 0, 0)));
        case LightSource.PlaneWave wave when wave.isBoxed() ->
            box(plot, "plane wave " + wave.direction(), wave.lit());
        case LightSource.PlaneWave wave ->
            plane(plot, "plane wave", wave.direction(), wave.entry(), wave.lit());
      }
    }
    return plot;
  }

  private boolean isCut(Region region) {
    return slice.mesh().ruler(slice.normal()).isFlat()
        || region.along(normal).contains(slice.level());
  }

  private void box(FieldPlot plot, String label, Region region) {
    if (isCut(region)) {
      plot.mark(label, toUnits.createTransformedShape(rectangle(region)));
    }
  }

  private void plane(
      FieldPlot plot, String label, Direction direction, double position, Region window) {
    if (direction.axis() == normal || !isCut(window)) {
      return;
    }
    Rectangle2D all = rectangle(window);
    boolean upright = direction.axis() == u;
    var line =
        upright
            ? new Line2D.Double(position, all.getMinY(), position, all.getMaxY())
            : new Line2D.Double(all.getMinX(), position, all.getMaxX(), position);
    plot.mark(
        label + " " + (upright ? "←→" : "↓↑").charAt(direction.sign() > 0 ? 1 : 0),
        toUnits.createTransformedShape(line));
  }
}
