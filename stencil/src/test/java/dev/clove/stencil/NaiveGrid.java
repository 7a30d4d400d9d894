package dev.clove.stencil;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;

/** A grid on the host, for the naive evaluator. */
final class NaiveGrid {
  final String name;
  final boolean isDouble;
  final int[] shape;
  double[] cells;

  /** Fills the ghost cells. */
  Runnable boundary = () -> {};

  NaiveGrid(String name, boolean isDouble, int[] shape, Random random) {
    this.name = name;
    this.isDouble = isDouble;
    this.shape = shape;
    cells =
        random
            .doubles(Arrays.stream(shape).reduce(1, (a, b) -> a * b))
            .map(x -> (float) x)
            .toArray();
  }

  double get(int[] point) {
    return cells[flat(point)];
  }

  void set(int[] point, double value) {
    cells[flat(point)] = isDouble ? value : (float) value;
  }

  private int flat(int[] point) {
    int index = 0;
    for (int axis = 0; axis < shape.length; axis++) {
      index = index * shape[axis] + Objects.checkIndex(point[axis], shape[axis]);
    }
    return index;
  }

  List<int[]> points() {
    return product(
        Arrays.stream(shape).mapToObj(extent -> IntStream.range(0, extent).toArray()).toList());
  }

  /** Every way to pick one index for each axis. */
  static List<int[]> product(List<int[]> axes) {
    List<int[]> points = List.of(new int[0]);
    for (int[] indices : axes) {
      List<int[]> longer = new ArrayList<>();
      for (int[] point : points) {
        for (int index : indices) {
          longer.add(IntStream.concat(Arrays.stream(point), IntStream.of(index)).toArray());
        }
      }
      points = longer;
    }
    return points;
  }

  HostArray toArray() {
    HostArray array = HostArray.of(cells.clone(), Arrays.stream(shape).asLongStream().toArray());
    return isDouble ? array : array.convert(ElementType.FLOAT32);
  }
}
