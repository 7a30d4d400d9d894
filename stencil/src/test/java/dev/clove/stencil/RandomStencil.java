package dev.clove.stencil;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A random stencil, as text and as a naive evaluator that shares no code with the compiler: each
 * statement fills every boundary, computes all its points, and then writes them.
 */
final class RandomStencil {
  private record Formula(String text, ToDoubleFunction<int[]> value) {
    double at(int[] point) {
      return value.applyAsDouble(point);
    }
  }

  /** Boxes, as the indices along each axis. */
  private record Points(String text, List<List<int[]>> boxes) {
    List<int[]> all() {
      return boxes.stream().flatMap(box -> NaiveGrid.product(box).stream()).toList();
    }

    boolean fit(int axis, IntUnaryOperator subscript, int extent) {
      return boxes.stream()
          .flatMapToInt(box -> Arrays.stream(box.get(axis)))
          .map(subscript)
          .allMatch(i -> i >= 0 && i < extent);
    }
  }

  static final double SCALAR = 0.375;
  private static final String INDICES = "ijkl";

  final List<NaiveGrid> grids = new ArrayList<>();
  final Map<String, Double> results = new LinkedHashMap<>();
  private final StringBuilder text = new StringBuilder();
  private final List<Runnable> statements = new ArrayList<>();
  private final Random random;
  private int step;

  RandomStencil(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    int rank = 1 + random.nextInt(4);
    int[] shape = random.ints(rank, 6, rank == 4 ? 8 : 14).toArray();
    shape[rank - 1] = 6 + random.nextInt(rank == 1 ? 1500 : rank == 2 ? 150 : 33);
    int doubles = random.nextInt(3);
    for (String name : List.of("a", "b", "c", "coarse", "flat")) {
      int[] own =
          switch (name) {
            case "coarse" -> Arrays.stream(shape).map(extent -> extent / 2 + 1).toArray();
            case "flat" -> Arrays.copyOfRange(shape, rank == 1 ? 0 : 1, rank);
            default -> shape;
          };
      grids.add(
          new NaiveGrid(name, doubles == 2 || (doubles == 1 && name.equals("c")), own, random));
    }
    if (random.nextInt(3) == 0) {
      boundary(grids.getFirst());
    }
    Points points = null;
    for (int lines = 1 + random.nextInt(5); lines > 0; lines--) {
      int choice = random.nextInt(12);
      if (choice == 0) {
        swap(grids.get(0), grids.get(1));
      } else if (choice == 1) {
        reduction(grids.get(random.nextInt(grids.size())));
      } else if (choice == 2) {
        NaiveGrid other = grids.get(3 + random.nextInt(2));
        assignment(other, points(other, true));
      } else {
        // Lines on the same points are the likeliest to fuse.
        points = points != null && random.nextBoolean() ? points : points(grids.getFirst(), true);
        assignment(grids.get(random.nextInt(3)), points);
      }
    }
  }

  String text() {
    return text.toString();
  }

  void evaluate(int steps) {
    for (step = 0; step < steps; step++) {
      for (Runnable statement : statements) {
        grids.forEach(grid -> grid.boundary.run());
        statement.run();
      }
    }
    grids.forEach(grid -> grid.boundary.run());
  }

  private void add(String line, Runnable statement) {
    text.append(line).append('\n');
    statements.add(statement);
  }

  private void boundary(NaiveGrid grid) {
    int width = 1 + random.nextInt(2);
    int[] kinds = random.ints(grid.shape.length, 0, 4).toArray();
    // Drawn apart, so that a seed's other choices do not depend on it.
    var ends = new SplittableRandom(Arrays.hashCode(grid.cells));
    int[] highKinds =
        Arrays.stream(kinds)
            .map(kind -> kind == 0 || ends.nextBoolean() ? kind : ends.nextInt(1, 4))
            .toArray();
    List<String> conditions =
        List.of("periodic(", "neumann(", "dirichlet(0.01 * i, ", "dirichlet(0.1 * t + c, ");
    text.append(
        IntStream.range(0, kinds.length)
            .mapToObj(
                axis ->
                    IntStream.of(kinds[axis], highKinds[axis])
                        .distinct()
                        .mapToObj(kind -> conditions.get(kind) + "width=" + width + ")")
                        .collect(Collectors.joining(" : ")))
            .collect(Collectors.joining(", ", "boundary a = ", "\n")));
    grid.boundary =
        () -> {
          for (int axis = 0; axis < kinds.length; axis++) {
            int extent = grid.shape[axis];
            for (int[] point : grid.points()) {
              int i = point[axis];
              if (i < width || i >= extent - width) {
                int kind = (i < width ? kinds : highKinds)[axis];
                int[] inner = point.clone();
                int wrapped = width + Math.floorMod(i - width, extent - 2 * width);
                int mirrored = i < width ? 2 * width - 1 - i : 2 * (extent - width) - 1 - i;
                inner[axis] = kind == 0 ? wrapped : mirrored;
                grid.set(
                    point,
                    kind < 2
                        ? grid.get(inner)
                        : kind == 2 ? 0.01 * point[0] : 0.1 * step + grids.get(2).get(point));
              }
            }
          }
        };
  }

  private void swap(NaiveGrid first, NaiveGrid second) {
    add(
        "swap " + first.name + ", " + second.name,
        () -> {
          double[] cells = first.cells;
          first.cells = second.cells;
          second.cells = cells;
        });
  }

  private void assignment(NaiveGrid target, Points points) {
    Formula formula = formula(points, 3);
    add(
        target.name + "[" + points.text() + "] = " + formula.text(),
        () -> {
          List<int[]> all = points.all();
          double[] values = all.stream().mapToDouble(formula::at).toArray();
          IntStream.range(0, values.length).forEach(i -> target.set(all.get(i), values[i]));
        });
  }

  private void reduction(NaiveGrid grid) {
    Points points = points(grid, false);
    Formula rest = formula(points, 2);
    String reducer =
        List.of("sum", "mean", "min", "max", "norm1", "norm2", "norminf").get(random.nextInt(7));
    String name = "e" + results.size();
    int count = points.all().size();
    int divisor = reducer.equals("sum") || reducer.equals("norm1") ? count : 1;
    results.put(name, 0.0);
    add(
        "%s = %s(%s - %s, %s)%s"
            .formatted(
                name,
                reducer,
                grid.name,
                rest.text(),
                points.text(),
                divisor == 1 ? "" : " / " + divisor),
        () -> {
          var values = points.all().stream().mapToDouble(point -> grid.get(point) - rest.at(point));
          double result =
              switch (reducer) {
                case "sum", "mean" -> values.sum() / count;
                case "min" -> values.min().orElseThrow();
                case "max" -> values.max().orElseThrow();
                case "norm1" -> values.map(Math::abs).sum() / count;
                case "norm2" -> Math.sqrt(values.map(x -> x * x).sum());
                default -> values.map(Math::abs).max().orElseThrow();
              };
          results.put(name, result);
        });
  }

  /** A box, a colour of one, or a union of any two. */
  private Points points(NaiveGrid grid, boolean mayOverlap) {
    int rank = grid.shape.length;
    int kind = random.nextInt(mayOverlap ? 6 : 5);
    int parity = random.nextInt(2);
    int margin = grid.shape[0] < 6 || grid.name.equals("coarse") ? 1 : 1 + random.nextInt(2);
    var ranges = new StringJoiner(" | ");
    List<List<int[]>> boxes = new ArrayList<>();
    for (int corner = 0; corner < (kind == 2 ? 1 << rank : kind == 5 ? 2 : 1); corner++) {
      if (kind == 2 && Integer.bitCount(corner) % 2 != parity) {
        continue;
      }
      var slices = new StringJoiner(", ");
      List<int[]> box = new ArrayList<>();
      for (int axis = 0; axis < rank; axis++) {
        int extent = grid.shape[axis];
        int start = kind < 2 ? margin : kind == 2 ? 1 + ((corner >> axis) & 1) : random.nextInt(3);
        int stop =
            kind < 2
                ? extent - margin
                : kind == 2
                    ? extent - 1
                    : random.nextInt(6) == 0
                        ? start + 1
                        : Math.max(start + 1, extent - random.nextInt(3));
        int stride = kind < 2 ? 1 : kind == 2 ? 2 : Math.max(1, random.nextInt(4));
        slices.add(
            "%s=%s:%s:%s"
                .formatted(
                    INDICES.charAt(axis), start, stop == extent ? "" : stop - extent, stride));
        box.add(IntStream.iterate(start, i -> i < stop, i -> i + stride).toArray());
      }
      ranges.add(slices.toString());
      boxes.add(box);
    }
    return new Points(ranges.toString(), boxes);
  }

  private Formula formula(Points points, int depth) {
    if (depth == 0) {
      return leaf(points);
    }
    Formula a = formula(points, depth - 1);
    Formula b = formula(points, random.nextInt(depth));
    return switch (random.nextInt(12)) {
      case 0 -> new Formula("(" + a.text() + " - " + b.text() + ")", p -> a.at(p) - b.at(p));
      case 1 ->
          new Formula(
              "(" + a.text() + " * sin(" + b.text() + "))", p -> a.at(p) * Math.sin(b.at(p)));
      case 2 ->
          new Formula(
              "(" + a.text() + " / (1 + " + b.text() + "**2))",
              p -> a.at(p) / (1 + Math.pow(b.at(p), 2)));
      case 3 ->
          new Formula("max(" + a.text() + ", -" + b.text() + ")", p -> Math.max(a.at(p), -b.at(p)));
      case 4 ->
          new Formula(
              "(i % 3 == 1 or i > 4 ? " + a.text() + " : " + b.text() + ")",
              p -> p[0] % 3 == 1 || p[0] > 4 ? a.at(p) : b.at(p));
      default ->
          new Formula(
              "(0.5 * " + a.text() + " + 0.25 * " + b.text() + ")",
              p -> 0.5 * a.at(p) + 0.25 * b.at(p));
    };
  }

  private Formula leaf(Points points) {
    int axis = random.nextInt(points.boxes().getFirst().size());
    int choice = random.nextInt(16);
    if (choice == 0) {
      return new Formula("(h + t)", _ -> SCALAR + step);
    } else if (choice == 1) {
      return new Formula("(" + INDICES.charAt(axis) + " / 128)", p -> p[axis] / 128.0);
    } else if (choice == 2 && !results.isEmpty()) {
      return new Formula("tanh(e0)", _ -> Math.tanh(results.get("e0")));
    }
    return read(grids.get(choice == 3 ? 3 + random.nextInt(2) : random.nextInt(3)), points);
  }

  /** Mostly the point itself or a neighbour, and sometimes any subscripts that stay inside. */
  private Formula read(NaiveGrid grid, Points points) {
    int rank = points.boxes().getFirst().size();
    int style = random.nextInt(16);
    var subscripts = new StringJoiner(", ", grid.name + "[", "]");
    List<Function<int[], Integer>> indices = new ArrayList<>();
    for (int attempt = 0; indices.size() < grid.shape.length; attempt++) {
      int extent = grid.shape[indices.size()];
      boolean wild = (style == 0 && random.nextBoolean()) || attempt > 3 * grid.shape.length;
      int axis =
          wild && random.nextInt(3) == 0
              ? random.nextInt(rank)
              : Math.max(0, rank - grid.shape.length + indices.size());
      int scale = wild ? random.nextInt(4) - 1 : 1;
      int divisor = wild ? 1 + random.nextInt(3) : 1;
      int offset =
          scale <= 0
              ? extent - 1 - random.nextInt(2)
              : style > 9 || random.nextBoolean() ? 0 : random.nextInt(5) - 2;
      IntUnaryOperator subscript = i -> Math.floorDiv(scale * i + offset, divisor);
      if (points.fit(axis, subscript, extent)) {
        char index = INDICES.charAt(axis);
        subscripts.add(
            wild
                ? "(%s*%s + %s)/%s".formatted(scale, index, offset, divisor)
                : index + " + " + offset);
        indices.add(p -> subscript.applyAsInt(p[axis]));
      }
    }
    return new Formula(
        subscripts.toString(),
        p -> grid.get(indices.stream().mapToInt(index -> index.apply(p)).toArray()));
  }
}
