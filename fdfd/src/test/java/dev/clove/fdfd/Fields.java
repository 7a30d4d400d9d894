package dev.clove.fdfd;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.util.SplittableRandom;
import java.util.function.LongFunction;

/** Arrays for tests, and the operator written straight from its definition. */
final class Fields {
  private Fields() {}

  static HostArray of(long[] shape, LongFunction<Complex> values) {
    HostArray array = HostArray.zeros(ElementType.COMPLEX128, shape);
    for (long at = 0; at < array.length(); at++) {
      values.apply(at).store(array, at);
    }
    return array;
  }

  static HostArray constant(YeeGrid grid, double re, double im) {
    return of(grid.shape(), _ -> new Complex(re, im));
  }

  static HostArray random(long[] shape, SplittableRandom random) {
    return of(shape, _ -> new Complex(random.nextDouble(-1, 1), random.nextDouble(-1, 1)));
  }

  /** The sum of conj(a) b. */
  static Complex inner(HostArray a, HostArray b) {
    Complex sum = Complex.ZERO;
    for (long at = 0; at < a.length(); at++) {
      sum = sum.plus(Complex.at(a, at).conjugate().times(Complex.at(b, at)));
    }
    return sum;
  }

  static double norm(HostArray a) {
    return Math.sqrt(inner(a, a).re());
  }

  static double error(HostArray actual, HostArray expected) {
    return norm(of(actual.shape(), at -> Complex.at(actual, at).minus(Complex.at(expected, at))))
        / norm(expected);
  }

  static HostArray source(Problem problem) {
    Complex factor = problem.omega().times(new Complex(0, -1));
    return of(
        problem.grid().shape(),
        at -> problem.isPec(at) ? Complex.ZERO : Complex.at(problem.current(), at).times(factor));
  }

  static HostArray magnetic(Problem problem, HostArray e) {
    HostArray curl = curl(problem.grid(), e, 1);
    Complex factor = Complex.I.dividedBy(problem.omega());
    return of(e.shape(), at -> Complex.at(curl, at).times(problem.inverseMu(at)).times(factor));
  }

  /** −iω (∇×H − iωεE), outside PEC. */
  static HostArray apply(Problem problem, HostArray e) {
    HostArray curl = curl(problem.grid(), magnetic(problem, e), -1);
    Complex factor = problem.omega().times(new Complex(0, -1));
    return of(
        e.shape(),
        at ->
            problem.isPec(at)
                ? Complex.ZERO
                : Complex.at(curl, at)
                    .plus(factor.times(Complex.at(problem.epsilon(), at)).times(Complex.at(e, at)))
                    .times(factor));
  }

  static double residual(Problem problem, HostArray e) {
    return error(apply(problem, e), source(problem));
  }

  private static HostArray curl(YeeGrid grid, HostArray field, int step) {
    return of(
        grid.shape(),
        at -> {
          int c = (int) (at / grid.cells());
          int a = (c + 1) % 3;
          int b = (c + 2) % 3;
          return derivative(grid, field, b, a, at, step)
              .minus(derivative(grid, field, a, b, at, step));
        });
  }

  private static Complex derivative(
      YeeGrid grid, HostArray field, int component, int along, long at, int step) {
    int ny = grid.y().cells();
    int nz = grid.z().cells();
    int[] cell = {(int) (at / nz / ny % grid.x().cells()), (int) (at / nz % ny), (int) (at % nz)};
    GridAxis axis = grid.axis(along);
    Complex width = step > 0 ? axis.widthE(cell[along]) : axis.widthH(cell[along]);
    Complex here = Complex.at(field, grid.index(component, cell[0], cell[1], cell[2]));
    int periods = Math.floorDiv(cell[along] + step, axis.cells());
    cell[along] = Math.floorMod(cell[along] + step, axis.cells());
    Complex there = Complex.at(field, grid.index(component, cell[0], cell[1], cell[2]));
    return there
        .times(Complex.polar(1, -periods * axis.bloch()))
        .minus(here)
        .times(step)
        .dividedBy(width);
  }
}
