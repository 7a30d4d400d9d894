package dev.clove.stencil.divide;

import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Formula;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Subscript;
import dev.clove.stencil.bind.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A formula, with its reads of grids sorted into clusters and those of scalars made parameters.
 *
 * @param formula reads each cluster's {@code window}, relative to that cluster's first read
 * @param cells the scalar that each of those parameters stands for
 */
record Reads(
    Formula formula,
    List<Cluster> clusters,
    List<Value.Parameter> parameters,
    Map<Value.Parameter, Store> cells) {
  /** Reads that lie farther apart get windows of their own. */
  private static final int NEAR = 16;

  /** Reads of one grid that stay near each other at every point, and so share a window. */
  record Cluster(Store window, List<Value.Load> loads) {
    Store grid() {
      return loads.getFirst().store();
    }

    /** The least box of cells that holds what these points read. */
    Cells footprint(Box points) {
      int rank = grid().layout().rank();
      var cells = new Cells(new long[rank], new long[rank]);
      for (int d = 0; d < rank; d++) {
        cells.low()[d] = Long.MAX_VALUE;
        for (Value.Load load : loads) {
          Subscript subscript = load.subscripts().get(d);
          cells.low()[d] = Math.min(cells.low()[d], subscript.lowest(points));
          cells.high()[d] = Math.max(cells.high()[d], subscript.highest(points) + 1);
        }
      }
      return cells;
    }

    private boolean admits(Value.Load load) {
      return load.store().equals(grid())
          && IntStream.range(0, load.subscripts().size())
              .allMatch(
                  d -> areNear(load.subscripts().get(d), loads.getFirst().subscripts().get(d)));
    }

    private static boolean areNear(Subscript first, Subscript second) {
      return first.axis() == second.axis()
          && first.scale() == second.scale()
          && first.divisor() == second.divisor()
          && Math.abs(first.offset() - second.offset()) <= NEAR;
    }

    private Value.Load relative(Value.Load load) {
      List<Subscript> subscripts = new ArrayList<>();
      for (Subscript own : load.subscripts()) {
        long base = own.divisor() == 1 ? first(subscripts.size()).offset() : 0;
        subscripts.add(new Subscript(own.axis(), own.scale(), own.offset() - base, own.divisor()));
      }
      return new Value.Load(window, subscripts);
    }

    /** A subscript of the first read. */
    Subscript first(int axis) {
      return loads.getFirst().subscripts().get(axis);
    }
  }

  static Reads of(Formula stated) {
    List<Cluster> clusters = new ArrayList<>();
    Map<Value.Parameter, Store> cells = new LinkedHashMap<>();
    Value value =
        replace(
            stated.value(),
            load -> {
              if (load.store().role() == Store.Role.GRID) {
                return join(clusters, load).relative(load);
              }
              // No name of a user's has a space.
              var parameter = new Value.Parameter("cell " + load.store().number());
              cells.put(parameter, load.store());
              return parameter;
            });
    return new Reads(
        new Formula(value, stated.precision(), stated.text()),
        clusters,
        value.leaves(Value.Parameter.class).stream().distinct().toList(),
        cells);
  }

  /** What stands for a window onto a store in a kernel. Number 0 is the one that it writes. */
  static Store window(int number, Store store) {
    return new Store(number, "window" + number, store.layout(), Store.Role.SCRATCH);
  }

  private static Cluster join(List<Cluster> clusters, Value.Load load) {
    for (Cluster cluster : clusters) {
      if (cluster.admits(load)) {
        cluster.loads().add(load);
        return cluster;
      }
    }
    clusters.add(
        new Cluster(window(clusters.size() + 1, load.store()), new ArrayList<>(List.of(load))));
    return clusters.getLast();
  }

  static Value replace(Value value, Function<Value.Load, Value> replacement) {
    return switch (value) {
      case Value.Load load -> replacement.apply(load);
      case Value.Call call -> {
        List<Value> operands = new ArrayList<>();
        for (Value operand : call.operands()) {
          operands.add(replace(operand, replacement));
        }
        yield new Value.Call(call.operator(), operands);
      }
      case Value.Literal _, Value.Parameter _, Value.Coordinate _ -> value;
    };
  }
}
