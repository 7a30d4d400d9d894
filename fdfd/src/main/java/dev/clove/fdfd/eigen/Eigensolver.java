package dev.clove.fdfd.eigen;

import dev.clove.fdfd.Complex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Gives the eigenpairs of a matrix one by one, in order of their distance from a shift. */
public final class Eigensolver {
  private static final int BASIS = 48;
  private static final int CHECK_EVERY = 6;
  private static final int RESTARTS = 40;
  private static final int RESTARTS_IF_UNWANTED = 3;
  private static final int SQUARINGS = 36;
  private static final double TOLERANCE = 1e-10;

  /** An eigenvalue and its right eigenvector. */
  public record Pair(Complex value, Vector vector) {}

  private record Found(Vector right, Vector left, Complex product) {}

  private record Estimate(Complex inverse, Vector vector, boolean converged) {}

  private final int size;
  private final Complex shift;
  private final Factors factors;
  private final UnaryOperator<Vector> leftOf;
  private final List<Found> found = new ArrayList<>();

  /** {@code leftOf} turns a right eigenvector into the left one of the same eigenvalue. */
  public Eigensolver(PlanarMatrix matrix, Complex shift, UnaryOperator<Vector> leftOf) {
    this.shift = shift;
    this.leftOf = leftOf;
    size = matrix.size();
    factors = new Factors(matrix, shift);
  }

  /** The next pair, unless there is none, it is not {@code wanted}, or it cannot be told apart. */
  public Optional<Pair> next(Predicate<Complex> wanted) {
    if (found.size() == size) {
      return Optional.empty();
    }
    var start =
        new Vector(
            new SplittableRandom(found.size()).doubles(size, -1, 2).toArray(), new double[size]);
    for (int restart = 1; restart <= RESTARTS; restart++) {
      Estimate estimate = arnoldi(start);
      Complex value = shift.plus(Complex.ONE.dividedBy(estimate.inverse));
      if (!wanted.test(value) && (estimate.converged || restart >= RESTARTS_IF_UNWANTED)) {
        break;
      }
      if (estimate.converged) {
        Vector left = leftOf.apply(estimate.vector);
        found.add(new Found(estimate.vector, left, left.dot(estimate.vector, 0, size)));
        return Optional.of(new Pair(value, estimate.vector));
      }
      start = estimate.vector;
    }
    return Optional.empty();
  }

  private Vector deflate(Vector vector) {
    for (Found known : found) {
      vector.subtract(known.left.dot(vector, 0, size).dividedBy(known.product), known.right, 0);
    }
    return vector;
  }

  private Estimate arnoldi(Vector start) {
    int most = Math.min(BASIS, size - found.size());
    List<Vector> basis = new ArrayList<>(List.of(deflate(start).scale(1 / start.norm())));
    List<Vector> columns = new ArrayList<>();
    while (true) {
      Vector next = deflate(factors.solve(basis.getLast()));
      double whole = next.norm();
      var column = new Vector(most + 1);
      for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < basis.size(); i++) {
          Complex share = basis.get(i).inner(next);
          next.subtract(share, basis.get(i), 0);
          column.add(i, share);
        }
      }
      int count = basis.size();
      double rest = next.norm();
      column.set(count, Complex.of(rest));
      columns.add(column);
      boolean spent = count == most || rest <= TOLERANCE * whole;
      if (spent || count % CHECK_EVERY == 0) {
        List<Vector> small = columns.stream().map(each -> each.first(count)).toList();
        Vector weights = dominant(small);
        Complex inverse = weights.inner(combine(small, weights));
        boolean converged =
            count == size - found.size()
                || rest * weights.get(count - 1).abs() <= TOLERANCE * inverse.abs();
        if (converged || spent) {
          return new Estimate(inverse, combine(basis, weights), converged);
        }
      }
      basis.add(next.scale(1 / rest));
    }
  }

  /** Every column of a high power of a matrix points along its dominant eigenvector. */
  private static Vector dominant(List<Vector> columns) {
    List<Vector> power = columns;
    for (int i = 0; i < SQUARINGS; i++) {
      List<Vector> root = power;
      power = root.stream().map(column -> combine(root, column)).toList();
      double norm = longest(power).norm();
      power.forEach(column -> column.scale(1 / norm));
    }
    return longest(power);
  }

  private static Vector longest(List<Vector> vectors) {
    return Collections.max(vectors, Comparator.comparingDouble(Vector::norm));
  }

  private static Vector combine(List<Vector> vectors, Vector weights) {
    var sum = new Vector(vectors.getFirst().length());
    for (int i = 0; i < vectors.size(); i++) {
      sum.subtract(weights.get(i).times(-1), vectors.get(i), 0);
    }
    return sum;
  }
}
