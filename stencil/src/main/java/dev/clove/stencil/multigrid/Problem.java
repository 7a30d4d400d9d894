package dev.clove.stencil.multigrid;

import dev.clove.stencil.Expr;
import dev.clove.stencil.Grid;
import dev.clove.stencil.multigrid.Axis.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The equation {@code a u - div(b grad u) = f} on a box, with a condition on each face. It is
 * immutable. All its grids have a value at every node, those on the faces included: see {@link
 * #shape}. A face is Dirichlet unless stated otherwise, and keeps the values that {@code u} has
 * there.
 */
public final class Problem {
  /** The two faces across an axis. */
  public enum End {
    /** The face at index 0. */
    LOW,
    /** The face at the last index. */
    HIGH
  }

  record Flux(int axis, End end, Coefficient value) {}

  final List<Axis> axes;
  final Coefficient reaction;
  final Coefficient diffusion;
  final List<Flux> fluxes;

  private Problem(List<Axis> axes, Coefficient reaction, Coefficient diffusion, List<Flux> fluxes) {
    this.axes = List.copyOf(axes);
    this.reaction = reaction;
    this.diffusion = diffusion;
    this.fluxes = fluxes;
  }

  /**
   * Poisson's equation, with {@code a = 0} and {@code b = 1}, on a box whose sides have length 1.
   *
   * @param intervals along each of 1 to 3 axes, slowest first. A small number times a power of two
   *     is fastest.
   */
  public static Problem of(long... intervals) {
    if (intervals.length < 1
        || intervals.length > 3
        || Arrays.stream(intervals).anyMatch(count -> count < 2)) {
      throw new IllegalArgumentException(
          "a problem has 1 to 3 axes of at least 2 intervals, not " + Arrays.toString(intervals));
    }
    return new Problem(
        Arrays.stream(intervals)
            .mapToObj(count -> new Axis(count, 1, Kind.DIRICHLET, Kind.DIRICHLET))
            .toList(),
        Coefficient.ZERO,
        new Coefficient.Uniform(1),
        List.of());
  }

  /** This problem on a box with other sides, one for each axis. */
  public Problem withLengths(double... lengths) {
    if (lengths.length != axes.size()
        || !Arrays.stream(lengths).allMatch(length -> length > 0 && Double.isFinite(length))) {
      throw new IllegalArgumentException(
          "the box needs %s positive lengths, not %s"
              .formatted(axes.size(), Arrays.toString(lengths)));
    }
    List<Axis> sized =
        IntStream.range(0, lengths.length)
            .mapToObj(
                d ->
                    new Axis(
                        axes.get(d).intervals(), lengths[d], axes.get(d).low(), axes.get(d).high()))
            .toList();
    return new Problem(sized, reaction, diffusion, fluxes);
  }

  /** This problem with a constant {@code a >= 0}. */
  public Problem withReaction(double a) {
    return new Problem(axes, new Coefficient.Uniform(a), diffusion, fluxes);
  }

  /** This problem with {@code a >= 0} from a grid, which is read when a solver is made. */
  public Problem withReaction(Grid a) {
    return new Problem(axes, varying("a", a), diffusion, fluxes);
  }

  /** This problem with a constant {@code b > 0}. */
  public Problem withDiffusion(double b) {
    return new Problem(axes, reaction, new Coefficient.Uniform(b), fluxes);
  }

  /**
   * This problem with {@code b > 0} from a grid, which is read when a solver is made. Between two
   * nodes it is their harmonic mean.
   */
  public Problem withDiffusion(Grid b) {
    return new Problem(axes, reaction, varying("b", b), fluxes);
  }

  /** This problem with an axis whose last node repeats its first. Inputs are read at the first. */
  public Problem withPeriodic(int axis) {
    if (fluxes.stream().anyMatch(flux -> flux.axis() == axis)) {
      throw new IllegalArgumentException(
          "axis " + axis + " has a Neumann face, so it cannot be periodic");
    }
    return new Problem(ended(axis, Kind.PERIODIC, Kind.PERIODIC), reaction, diffusion, fluxes);
  }

  /** This problem with nothing flowing through either face across an axis. */
  public Problem withNeumann(int axis) {
    return withNeumann(axis, End.LOW, 0).withNeumann(axis, End.HIGH, 0);
  }

  /** This problem with a face on which {@code b} times the outward derivative is {@code flux}. */
  public Problem withNeumann(int axis, End end, double flux) {
    return with(new Flux(axis, end, new Coefficient.Uniform(flux)));
  }

  /** As with a constant flux, but from a grid, whose nodes on that face are read at each solve. */
  public Problem withNeumann(int axis, End end, Grid flux) {
    return with(new Flux(axis, end, varying("a flux", flux)));
  }

  private Problem with(Flux flux) {
    Axis old = axis(flux.axis());
    if (old.low() == Kind.PERIODIC) {
      throw new IllegalArgumentException("axis " + flux.axis() + " is periodic, so it has no face");
    }
    boolean low = flux.end() == End.LOW;
    Stream<Flux> others =
        fluxes.stream().filter(other -> other.axis() != flux.axis() || other.end() != flux.end());
    return new Problem(
        ended(flux.axis(), low ? Kind.NEUMANN : old.low(), low ? old.high() : Kind.NEUMANN),
        reaction,
        diffusion,
        Stream.concat(others, Stream.of(flux)).toList());
  }

  private List<Axis> ended(int axis, Kind low, Kind high) {
    List<Axis> changed = new ArrayList<>(axes);
    Axis old = axis(axis);
    changed.set(axis, new Axis(old.intervals(), old.length(), low, high));
    return changed;
  }

  private Axis axis(int axis) {
    if (axis < 0 || axis >= axes.size()) {
      throw new IllegalArgumentException(
          "this problem's axes are 0 to " + (axes.size() - 1) + ", not " + axis);
    }
    return axes.get(axis);
  }

  private Coefficient varying(String name, Grid grid) {
    checkShape(name, grid);
    return new Coefficient.Varying(grid);
  }

  void checkShape(String name, Grid grid) {
    if (!Arrays.equals(grid.shape(), shape())) {
      throw new IllegalArgumentException(
          "%s is %s, but needs the shape %s: one node more than intervals on each axis"
              .formatted(name, grid, Arrays.toString(shape())));
    }
  }

  /** The shape of its grids: one node more than there are intervals, on each axis. */
  public long[] shape() {
    return axes.stream().mapToLong(axis -> axis.intervals() + 1).toArray();
  }

  /** A node's position along an axis, from 0 to the box's length, for stencils that fill grids. */
  public Expr coordinate(int axis) {
    return Expr.index(axis).times(axis(axis).spacing());
  }
}
