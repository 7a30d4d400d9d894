package dev.clove.fdfd.yee;

import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Shape;
import dev.clove.fdfd.scene.Span;
import java.awt.geom.Line2D;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A shape as the rasteriser asks about it: its bounds, cut by at most one curved surface. */
final class Solid {
  /** How a solid meets a box. */
  enum Overlap {
    NONE,
    PART,
    WHOLE
  }

  private final Shape shape;
  private final int material;
  private final Span[] bounds;
  private final int[] curved;

  Solid(Shape shape, int material) {
    this.shape = shape;
    this.material = material;
    bounds = Stream.of(Axis.values()).map(shape.bounds()::along).toArray(Span[]::new);
    List<Axis> axes =
        switch (shape) {
          case Shape.Box _ -> List.of();
          case Shape.Sphere _ -> List.of(Axis.values());
          case Shape.Cylinder cylinder -> cylinder.axis().others();
          case Shape.Polygon polygon -> polygon.axis().others();
        };
    curved = axes.stream().mapToInt(Axis::ordinal).toArray();
  }

  int material() {
    return material;
  }

  Span bounds(int axis) {
    return bounds[axis];
  }

  boolean isCurvedAlong(int axis) {
    return Arrays.stream(curved).anyMatch(each -> each == axis);
  }

  Overlap meets(double[] low, double[] high) {
    boolean within = true;
    double[] centre = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      if (high[axis] < bounds[axis].from() || low[axis] > bounds[axis].to()) {
        return Overlap.NONE;
      }
      within &= bounds[axis].contains(low[axis]) && bounds[axis].contains(high[axis]);
      centre[axis] = (low[axis] + high[axis]) / 2;
    }
    double reach = 0;
    for (int axis : curved) {
      reach = Math.hypot(reach, centre[axis] - low[axis]);
    }
    double distance = distance(centre, new double[3]);
    return distance > reach
        ? Overlap.NONE
        : within && distance <= -reach ? Overlap.WHOLE : Overlap.PART;
  }

  /** The share that it fills of a small box which its bounds do not cut. */
  double cover(double[] centre, double[] size) {
    for (int axis = 0; axis < 3; axis++) {
      if (!bounds[axis].contains(centre[axis])) {
        return 0;
      }
    }
    double[] normal = new double[3];
    double distance = distance(centre, normal);
    double length = 0;
    double depth = 0;
    for (int axis : curved) {
      length += normal[axis] * normal[axis];
      depth += normal[axis] * normal[axis] * size[axis] * size[axis];
    }
    if (depth == 0) {
      return distance <= 0 ? 1 : 0;
    }
    return Math.clamp(0.5 - distance / Math.sqrt(depth / length), 0, 1);
  }

  /** The distance to the curved surface, negative inside. It also gives a normal of any length. */
  private double distance(double[] point, double[] normal) {
    return switch (shape) {
      case Shape.Box _ -> Double.NEGATIVE_INFINITY;
      case Shape.Sphere sphere ->
          from(point, normal, sphere.centre().x(), sphere.centre().y(), sphere.centre().z())
              - sphere.radius();
      case Shape.Cylinder cylinder ->
          from(point, normal, cylinder.centre().first(), cylinder.centre().second())
              - cylinder.radius();
      case Shape.Polygon polygon ->
          toEdge(polygon.vertices(), point[curved[0]], point[curved[1]], normal);
    };
  }

  private double from(double[] point, double[] normal, double... centre) {
    double square = 0;
    for (int i = 0; i < curved.length; i++) {
      normal[curved[i]] = point[curved[i]] - centre[i];
      square += normal[curved[i]] * normal[curved[i]];
    }
    return Math.sqrt(square);
  }

  /** Inside is where the outline winds around the point. */
  private double toEdge(List<Shape.Vertex> vertices, double u, double v, double[] normal) {
    double least = Double.POSITIVE_INFINITY;
    int winding = 0;
    Shape.Vertex start = vertices.getLast();
    for (Shape.Vertex end : vertices) {
      double edgeU = end.first() - start.first();
      double edgeV = end.second() - start.second();
      double square =
          Line2D.ptSegDistSq(start.first(), start.second(), end.first(), end.second(), u, v);
      if (square < least && (edgeU != 0 || edgeV != 0)) {
        least = square;
        normal[curved[0]] = edgeV;
        normal[curved[1]] = -edgeU;
      }
      double side = edgeU * (v - start.second()) - edgeV * (u - start.first());
      if ((start.second() <= v) != (end.second() <= v) && side * edgeV > 0) {
        winding += edgeV > 0 ? 1 : -1;
      }
      start = end;
    }
    return (winding == 0 ? 1 : -1) * Math.sqrt(least);
  }
}
