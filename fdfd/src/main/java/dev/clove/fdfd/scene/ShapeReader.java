package dev.clove.fdfd.scene;

import java.util.ArrayList;
import java.util.List;

/** Reads the shapes of a scene file, and makes the copies of those that repeat. */
final class ShapeReader {
  private static final List<Axis> AXES = List.of(Axis.values());
  private static final int MOST_COPIES = 10_000;

  private final Measures measures;
  private final MaterialReader materials;
  private final List<Axis> gridAxes;

  ShapeReader(Measures measures, MaterialReader materials, List<Axis> gridAxes) {
    this.measures = measures;
    this.materials = materials;
    this.gridAxes = List.copyOf(gridAxes);
  }

  /** The shape and its copies. Each repeat copies all that those before it gave. */
  List<Shape> read(Entry entry) {
    List<Shape> shapes = List.of(shape(entry));
    for (Entry repeat : entry.all("repeat")) {
      shapes = repeated(shapes, repeat);
    }
    return shapes;
  }

  private List<Shape> repeated(List<Shape> shapes, Entry repeat) {
    repeat.allow("count", "x", "y", "z");
    int count = repeat.get("count").integer();
    if (count < 1 || (long) count * shapes.size() > MOST_COPIES) {
      throw repeat.fault(
          "a shape has 1 to %s copies, not %s"
              .formatted(MOST_COPIES, (long) count * shapes.size()));
    }
    double[] step =
        AXES.stream()
            .mapToDouble(axis -> repeat.find(axis.toString()).map(measures::length).orElse(0.0))
            .toArray();
    if (step[0] == 0 && step[1] == 0 && step[2] == 0) {
      throw repeat.fault("repeat needs the step from one copy to the next, in x, y or z");
    }
    return repeat.make(
        () -> {
          var period = new Point(step[0], step[1], step[2]);
          Checks.that(
              !moved(shapes.getFirst(), period).equals(shapes.getFirst()),
              "the shape is endless along this step, so its copies would all lie in one place");
          List<Shape> copies = new ArrayList<>();
          for (int i = 0; i < count; i++) {
            var by = new Point(i * period.x(), i * period.y(), i * period.z());
            shapes.forEach(shape -> copies.add(moved(shape, by)));
          }
          return copies;
        });
  }

  private static Shape moved(Shape shape, Point by) {
    return switch (shape) {
      case Shape.Box(Material material, Region(Span x, Span y, Span z)) ->
          new Shape.Box(material, new Region(moved(x, by.x()), moved(y, by.y()), moved(z, by.z())));
      case Shape.Sphere(Material material, Point(double x, double y, double z), double radius) ->
          new Shape.Sphere(material, new Point(x + by.x(), y + by.y(), z + by.z()), radius);
      case Shape.Cylinder(
              Material material,
              Shape.Vertex centre,
              double radius,
              Axis axis,
              Span length) ->
          new Shape.Cylinder(
              material, moved(centre, axis, by), radius, axis, moved(length, by.along(axis)));
      case Shape.Polygon(Material material, List<Shape.Vertex> vertices, Axis axis, Span length) ->
          new Shape.Polygon(
              material,
              vertices.stream().map(vertex -> moved(vertex, axis, by)).toList(),
              axis,
              moved(length, by.along(axis)));
    };
  }

  private static Span moved(Span span, double by) {
    return new Span(span.from() + by, span.to() + by);
  }

  private static Shape.Vertex moved(Shape.Vertex vertex, Axis across, Point by) {
    return new Shape.Vertex(
        vertex.first() + by.along(across.others().getFirst()),
        vertex.second() + by.along(across.others().getLast()));
  }

  private Shape shape(Entry entry) {
    return switch (entry.type(
        List.of("box", "sphere", "cylinder", "polygon"),
        "type",
        "material",
        "repeat",
        "x",
        "y",
        "z",
        "centre",
        "radius",
        "axis",
        "vertices")) {
      case "box" -> {
        entry.allow("type", "material", "repeat", "x", "y", "z");
        yield new Shape.Box(
            materials.material(entry.get("material")), measures.region(entry, AXES));
      }
      case "sphere" -> {
        entry.allow("type", "material", "repeat", "centre", "radius");
        yield new Shape.Sphere(
            materials.material(entry.get("material")),
            measures.point(entry.get("centre"), gridAxes),
            measures.positive(entry.get("radius")));
      }
      case "cylinder" -> {
        Axis axis = axis(entry);
        entry.allow("type", "material", "repeat", "centre", "radius", "axis", axis.toString());
        yield new Shape.Cylinder(
            materials.material(entry.get("material")),
            measures.vertex(entry.get("centre"), axis),
            measures.positive(entry.get("radius")),
            axis,
            measures.span(entry, axis));
      }
      default -> {
        Axis axis = axis(entry);
        entry.allow("type", "material", "repeat", "vertices", "axis", axis.toString());
        Material material = materials.material(entry.get("material"));
        List<Shape.Vertex> vertices =
            entry.get("vertices").items().stream()
                .map(item -> measures.vertex(item, axis))
                .toList();
        Span length = measures.span(entry, axis);
        yield entry.get("vertices").make(() -> new Shape.Polygon(material, vertices, axis, length));
      }
    };
  }

  private static Axis axis(Entry shape) {
    return shape.find("axis").map(entry -> entry.choice(AXES)).orElse(Axis.Z);
  }
}
