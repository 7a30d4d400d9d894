package dev.clove.fdfd.scene;

import java.io.Serializable;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A body of one material. Where shapes overlap, the later one in the scene wins. */
public sealed interface Shape extends Serializable {
  /** What it is made of. */
  Material material();

  /** The smallest region that holds it. */
  Region bounds();

  /** A box, which may be endless. */
  record Box(Material material, Region bounds) implements Shape {}

  /** A ball. */
  record Sphere(Material material, Point centre, double radius) implements Shape {
    /** Refuses a radius that is not positive. */
    public Sphere {
      Checks.positive("radius", radius);
    }

    @Override
    public Region bounds() {
      return new Region(
          around(centre.x(), radius), around(centre.y(), radius), around(centre.z(), radius));
    }
  }

  /** A point across an axis: its coordinates on {@link Axis#others}, such as x and y across z. */
  record Vertex(double first, double second) implements Serializable {
    /** Refuses coordinates that are not finite. */
    public Vertex {
      Checks.finite("a coordinate", first);
      Checks.finite("a coordinate", second);
    }
  }

  /** A circle, extruded over {@code length} along {@code axis}. */
  record Cylinder(Material material, Vertex centre, double radius, Axis axis, Span length)
      implements Shape {
    /** Refuses a radius that is not positive. */
    public Cylinder {
      Checks.positive("radius", radius);
    }

    @Override
    public Region bounds() {
      return extrude(axis, length, around(centre.first, radius), around(centre.second, radius));
    }
  }

  /** A polygon in either winding, extruded over {@code length} along {@code axis}. */
  record Polygon(Material material, List<Vertex> vertices, Axis axis, Span length)
      implements Shape {
    /** Refuses vertices that enclose nothing. */
    public Polygon {
      vertices = List.copyOf(vertices);
      Checks.that(vertices.size() >= 3, "a polygon needs three vertices or more");
      boolean bent = false;
      Vertex start = vertices.getFirst();
      for (int i = 2; i < vertices.size(); i++) {
        Vertex a = vertices.get(i - 1);
        Vertex b = vertices.get(i);
        bent |=
            (a.first - start.first) * (b.second - start.second)
                != (a.second - start.second) * (b.first - start.first);
      }
      Checks.that(bent, "the polygon's vertices lie on one line");
    }

    @Override
    public Region bounds() {
      return extrude(axis, length, reach(Vertex::first), reach(Vertex::second));
    }

    private Span reach(ToDoubleFunction<Vertex> coordinate) {
      var all = vertices.stream().mapToDouble(coordinate).summaryStatistics();
      return new Span(all.getMin(), all.getMax());
    }
  }

  private static Span around(double centre, double radius) {
    return new Span(centre - radius, centre + radius);
  }

  private static Region extrude(Axis axis, Span length, Span first, Span second) {
    return Region.ALL
        .with(axis, length)
        .with(axis.others().getFirst(), first)
        .with(axis.others().getLast(), second);
  }
}
