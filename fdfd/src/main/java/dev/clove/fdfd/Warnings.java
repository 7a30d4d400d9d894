package dev.clove.fdfd;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** Finds what is suspect in a problem. */
final class Warnings {
  /** With fewer cells in a wavelength, waves travel more than 2.5% too slowly. */
  private static final double FEWEST_CELLS = 8;

  private Warnings() {}

  static List<String> of(Problem problem) {
    List<String> warnings = new ArrayList<>();
    double cells =
        2 * Math.PI / unknowns(problem).mapToDouble(at -> phaseStep(problem, at)).max().orElse(0);
    if (cells < FEWEST_CELLS) {
      warnings.add(
          String.format(
              Locale.ROOT,
              "the grid is too coarse: a wavelength has only %.1f cells where it is shortest",
              cells));
    }
    double sign = Math.signum(problem.omega().re());
    if (unknowns(problem).anyMatch(at -> sign * Complex.at(problem.epsilon(), at).im() > 0)) {
      warnings.add("epsilon has gain: with time as exp(+i omega t), loss is Im epsilon < 0");
    }
    return warnings;
  }

  private static LongStream unknowns(Problem problem) {
    return LongStream.range(0, 3 * problem.grid().cells())
        .parallel()
        .filter(at -> !problem.isPec(at));
  }

  /** The phase that a wave gains over the longest side of a cell. */
  private static double phaseStep(Problem problem, long index) {
    double widest = 0;
    long rest = index;
    for (int number = 2; number >= 0; number--) {
      GridAxis axis = problem.grid().axis(number);
      if (axis.cells() > 1) {
        widest = Math.max(widest, axis.widthE((int) (rest % axis.cells())).re());
      }
      rest /= axis.cells();
    }
    Complex inverseMu = problem.inverseMu(index);
    Complex epsilon = Complex.at(problem.epsilon(), index);
    double square = inverseMu.isZero() ? 0 : epsilon.dividedBy(inverseMu).re();
    return Math.abs(problem.omega().re()) * widest * Math.sqrt(Math.max(0, square));
  }
}
