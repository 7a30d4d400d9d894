package dev.clove.fdfd;

import dev.clove.Device;
import dev.clove.DeviceException;
import dev.clove.DeviceInfo;
import dev.clove.fdfd.internal.Host;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.lang.foreign.Arena;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/**
 * Solves problems on one device, one at a time: by COCG where the operator is symmetric, and by
 * BiCG where it is not. Keep it for a whole sweep, since it reuses its kernels, and its buffers
 * while the grid's size stays the same. The same problem gives the same bits every time.
 *
 * <p>A solve that stops short does not throw: look at its {@link Convergence}.
 */
public final class Solver implements AutoCloseable {
  private static final Convergence TRIVIAL =
      Convergence.of(Convergence.Outcome.CONVERGED, 0, 0, new double[1], Double.NaN);

  /** ε, J, E and H. */
  private static final int HOST_BYTES_PER_CELL = 4 * 3 * 16;

  private final Device device;
  private final Workspace workspace;
  private boolean closed;

  Solver(Device device, Target target) {
    if (!device.info().supportsDoubles()) {
      throw new DeviceException(device.info().id() + " does not compute with doubles");
    }
    this.device = device;
    workspace = new Workspace(device, target);
  }

  /**
   * A solver on a device. Closing the solver leaves the device open.
   *
   * @throws DeviceException if the device has no doubles
   */
  public static Solver on(Device device) {
    return new Solver(device, Target.of(device.info()));
  }

  /** The most bytes that a problem takes on any device. */
  public static long bytesNeeded(Problem problem) {
    return bytesNeeded(problem.grid(), problem.isMagnetic());
  }

  /** The most bytes that a problem on this grid takes. It is magnetic if it has μ or PMC. */
  public static long bytesNeeded(YeeGrid grid, boolean magnetic) {
    return DeviceProblem.memory(grid, magnetic).bytes();
  }

  /**
   * Makes the check that {@link #solve} starts with, before any array exists.
   *
   * @param magnetic whether the problem has μ or PMC
   * @throws DeviceException naming the memory needed, if the device or the host has less
   */
  public static void requireMemory(DeviceInfo device, YeeGrid grid, boolean magnetic) {
    String name = "a grid of " + grid + " cells";
    Memory memory = DeviceProblem.memory(grid, magnetic);
    memory.require(device, name);
    Host.requireMemory(name, grid.cells() * HOST_BYTES_PER_CELL, device, memory.bytes());
  }

  /** The device that it solves on. */
  public Device device() {
    return device;
  }

  /** The bytes that this solver now holds on its device. */
  public synchronized long bytesInUse() {
    return workspace.bytes();
  }

  /**
   * Finds E, and from it H.
   *
   * @throws IllegalArgumentException if the guess is not a finite field of the grid's shape
   * @throws DeviceException if the device or the host has too little memory
   */
  public Solution solve(Problem problem, Settings settings) {
    return solve(problem, settings, Arena.ofAuto());
  }

  /**
   * The same, with the fields in a shared arena. In a loop over large problems, closing it frees
   * them at once, where the garbage collector may be in no hurry.
   */
  public synchronized Solution solve(Problem problem, Settings settings, Arena arena) {
    requireOpen();
    YeeGrid grid = problem.grid();
    requireMemory(device.info(), grid, problem.isMagnetic());
    HostArray guess = settings.guess().orElse(null);
    if (guess != null) {
      Checks.array("the guess", guess, grid.shape());
    }
    LongFunction<Complex> current =
        at -> problem.isPec(at) ? Complex.ZERO : Complex.at(problem.current(), at);
    double[] largest = new double[3];
    boolean[] driven = new boolean[3];
    for (int component = 0; component < 3; component++) {
      long start = component * grid.cells();
      long end = start + grid.cells();
      largest[component] = largest(current, start, end);
      driven[component] =
          largest[component] > 0
              || (guess != null && largest(at -> Complex.at(guess, at), start, end) > 0);
    }
    double size = Math.max(largest[0], Math.max(largest[1], largest[2]));
    if (size == 0) {
      return new Solution(grid.zeros(arena), grid.zeros(arena), TRIVIAL);
    }
    var operator =
        YeeOperator.of(new DeviceProblem(workspace, problem, c -> driven[c]), settings.adjoint());
    Complex scale = problem.omega().times(new Complex(0, -size));
    LongFunction<Complex> b = at -> current.apply(at).dividedBy(Complex.of(size));
    Substitution substitution =
        settings.adjoint()
            ? new Substitution.Adjoint(new Metric(grid))
            : new Substitution.Identity();
    SparseSolution found = run(operator, b, scale, substitution, settings, arena);
    operator.write(operator.vectors().x(), at -> Complex.at(found.x(), at));
    return new Solution(found.x(), operator.magneticField(arena), found.convergence());
  }

  /** Solves Ax = b, for a vector b of any real or complex type. */
  public synchronized SparseSolution solve(SparseMatrix matrix, HostArray b, Settings settings) {
    requireOpen();
    Checks.array("the right-hand side", b, matrix.size());
    settings.guess().ifPresent(guess -> Checks.array("the guess", guess, matrix.size()));
    Complex size = Complex.of(largest(at -> Complex.at(b, at), 0, matrix.size()));
    if (size.isZero()) {
      return new SparseSolution(HostArray.zeros(ElementType.COMPLEX128, matrix.size()), TRIVIAL);
    }
    var operator =
        new SparseOperator(
            workspace, device.info(), settings.adjoint() ? matrix.transposed(true) : matrix);
    return run(
        operator,
        at -> Complex.at(b, at).dividedBy(size),
        size,
        new Substitution.Identity(),
        settings,
        Arena.ofAuto());
  }

  /** Frees its buffers until the next solve, and keeps its kernels. */
  public synchronized void trim() {
    workspace.free();
  }

  /** Frees its memory on the device. A later solve throws {@link IllegalStateException}. */
  @Override
  public synchronized void close() {
    closed = true;
    workspace.close();
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the solver is closed");
    }
  }

  /** Solves for scale × b. The device sees b alone, so no choice of units overflows a sum. */
  private SparseSolution run(
      Operator operator,
      LongFunction<Complex> b,
      Complex scale,
      Substitution substitution,
      Settings settings,
      Arena arena) {
    HostArray guess = settings.guess().orElse(null);
    Convergence convergence =
        new Krylov(workspace, operator, at -> substitution.toDevice(b.apply(at), at), settings)
            .solve(
                guess == null
                    ? null
                    : at -> substitution.toDevice(Complex.at(guess, at).dividedBy(scale), at));
    HostArray x = operator.read(operator.vectors().x(), arena);
    LongStream.range(0, x.length())
        .parallel()
        .forEach(at -> substitution.toHost(Complex.at(x, at), at).times(scale).store(x, at));
    return new SparseSolution(x, convergence);
  }

  private static double largest(LongFunction<Complex> values, long start, long end) {
    return LongStream.range(start, end)
        .parallel()
        .mapToDouble(
            at -> {
              Complex value = values.apply(at);
              return Math.max(Math.abs(value.re()), Math.abs(value.im()));
            })
        .max()
        .orElse(0);
  }
}
