package dev.clove.fdfd.scene;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Reads lengths, angles and places from entries, with the file's unit for bare numbers. */
record Measures(Optional<String> unit) {
  static Measures of(Entry holder) {
    return new Measures(
        holder
            .find("unit")
            .map(
                entry -> {
                  String unit = entry.string();
                  entry.make(() -> Units.scale(BigDecimal.ONE, unit));
                  return unit;
                }));
  }

  double length(Entry entry) {
    if (entry.value() instanceof String text) {
      return entry.make(() -> Units.length(text));
    }
    if (!(entry.value() instanceof Number number) || Double.isNaN(number.doubleValue())) {
      throw entry.expected("a length such as \"220 nm\"");
    }
    if (number.doubleValue() == 0 || Double.isInfinite(number.doubleValue())) {
      return number.doubleValue() + 0.0;
    }
    return Units.scale(
        BigDecimal.valueOf(number.doubleValue()),
        unit.orElseThrow(
            () ->
                entry.fault(
                    "%s has no unit; write \"%s nm\" or \"%s um\", or put unit = \"nm\" at the top of the file"
                        .formatted(number, number, number))));
  }

  double positive(Entry entry) {
    double length = length(entry);
    if (!(length > 0 && Double.isFinite(length))) {
      throw entry.expected("a positive length");
    }
    return length;
  }

  static double angle(Entry holder, String key) {
    return holder
        .find(key)
        .map(
            entry ->
                switch (entry.value()) {
                  case String text -> entry.make(() -> Units.degrees(text));
                  case Number number when number.doubleValue() == 0 -> 0.0;
                  default -> throw entry.expected("an angle with its unit, such as \"30 deg\"");
                })
        .orElse(0.0);
  }

  private List<Double> lengths(Entry entry, int count, String what) {
    return entry.items(count, what).stream().map(this::length).toList();
  }

  Span span(Entry entry) {
    List<Double> ends = lengths(entry, 2, "a range [from, to]");
    return entry.make(() -> new Span(ends.getFirst(), ends.getLast()));
  }

  Span span(Entry holder, Axis axis) {
    return holder.find(axis.toString()).map(this::span).orElse(Span.ALL);
  }

  /** The ranges under the keys x, y and z. One that is left out is endless. */
  Region region(Entry holder, List<Axis> axes) {
    Region region = Region.ALL;
    for (Axis axis : axes) {
      region = region.with(axis, span(holder, axis));
    }
    return region;
  }

  /** Three coordinates, or one for each axis of the grid. */
  Point point(Entry entry, List<Axis> gridAxes) {
    List<Axis> axes =
        entry.isList() && entry.items().size() == gridAxes.size()
            ? gridAxes
            : List.of(Axis.values());
    List<Double> given = lengths(entry, axes.size(), "a point " + gridAxes);
    double[] all = new double[3];
    for (int i = 0; i < axes.size(); i++) {
      all[axes.get(i).ordinal()] = given.get(i);
    }
    return entry.make(() -> new Point(all[0], all[1], all[2]));
  }

  Shape.Vertex vertex(Entry entry, Axis across) {
    List<Double> given = lengths(entry, 2, "a point " + across.others());
    return entry.make(() -> new Shape.Vertex(given.getFirst(), given.getLast()));
  }
}
