package dev.clove.stencil;

import dev.clove.stencil.model.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The weights of a stencil: a number or a formula for each offset. They are immutable. */
public final class Weights {
  private final Map<List<Integer>, Expr> weights;

  private Weights(Map<List<Integer>, Expr> weights) {
    this.weights = weights;
  }

  /** No weights yet, to be given one by one. */
  public static Weights sparse() {
    return new Weights(Map.of());
  }

  /**
   * The weights of a centred array, whose zeros are left out.
   *
   * @param array nested arrays of odd lengths, slowest axis first, of numbers or of {@link Expr}s
   */
  public static Weights dense(Object array) {
    Map<List<Integer>, Expr> weights = new LinkedHashMap<>();
    collect(array, List.of(), weights);
    return new Weights(weights);
  }

  /** Returns the shape. */
  private static List<Integer> collect(
      Object item, List<Integer> offsets, Map<List<Integer>, Expr> weights) {
    if (item instanceof Expr weight) {
      weights.put(offsets, weight);
      return List.of();
    }
    if (item instanceof Number weight) {
      return weight.doubleValue() == 0
          ? List.of()
          : collect(Expr.of(weight.doubleValue()), offsets, weights);
    }
    int length = java.lang.reflect.Array.getLength(item);
    Set<List<Integer>> shapes = new HashSet<>();
    for (int i = 0; i < length; i++) {
      shapes.add(
          collect(java.lang.reflect.Array.get(item, i), append(offsets, i - length / 2), weights));
    }
    if (length % 2 == 0 || shapes.size() != 1) {
      throw new IllegalArgumentException(
          "dense weights must be rectangular and of odd lengths, to have a centre");
    }
    return append(shapes.iterator().next(), length);
  }

  private static List<Integer> append(List<Integer> list, int item) {
    return Stream.concat(list.stream(), Stream.of(item)).toList();
  }

  /** These weights with one more, which is added to any at the same offsets. */
  public Weights with(double weight, int... offsets) {
    return with(Expr.of(weight), offsets);
  }

  /** These weights with a variable coefficient, which is computed at the current point. */
  public Weights with(Expr weight, int... offsets) {
    Map<List<Integer>, Expr> more = new LinkedHashMap<>(weights);
    more.merge(Arrays.stream(offsets).boxed().toList(), weight, Expr::plus);
    return new Weights(more);
  }

  /** The weighted sum of a grid's values around the current point. */
  public Expr apply(Field field) {
    int rank = weights.keySet().stream().mapToInt(List::size).findFirst().orElse(0);
    return apply(field, IntStream.range(0, rank).mapToObj(Expr::index).toArray(Expr[]::new));
  }

  /** The weighted sum around other subscripts, such as twice the indices for a restriction. */
  public Expr apply(Field field, Expr... centre) {
    // Cells of equal weight are added up first, which saves most multiplications.
    Map<Term, List<Expr>> cells = new LinkedHashMap<>();
    weights.forEach(
        (offsets, weight) -> {
          if (offsets.size() != centre.length) {
            throw new IllegalArgumentException(
                "the weight at " + offsets + " does not have " + centre.length + " offsets");
          }
          Expr[] subscripts =
              IntStream.range(0, centre.length)
                  .mapToObj(axis -> Field.shift(centre[axis], offsets.get(axis)))
                  .toArray(Expr[]::new);
          cells.computeIfAbsent(weight.term, _ -> new ArrayList<>()).add(field.at(subscripts));
        });
    List<Expr> products = new ArrayList<>();
    cells.forEach(
        (weight, reads) ->
            products.add(
                weight.equals(new Term.Constant(1))
                    ? sum(reads)
                    : new Expr(weight).times(sum(reads))));
    return products.isEmpty() ? Expr.of(0) : sum(products);
  }

  /** A long sum is a tree, which is shallow and leaves a processor independent additions. */
  private static Expr sum(List<Expr> terms) {
    int half = terms.size() / 2;
    return terms.size() <= 8
        ? terms.stream().reduce(Expr::plus).orElseThrow()
        : sum(terms.subList(0, half)).plus(sum(terms.subList(half, terms.size())));
  }
}
