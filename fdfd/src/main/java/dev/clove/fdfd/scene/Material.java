package dev.clove.fdfd.scene;

import dev.clove.fdfd.internal.Lengths;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;

/** A complex refractive index n and k, where k &gt; 0 absorbs; or a perfect conductor. */
public sealed interface Material extends Serializable {
  /** n = 1. */
  static Material vacuum() {
    return of(1);
  }

  /** A constant index with no loss. */
  static Material of(double n) {
    return new Constant(n, 0);
  }

  /** A constant index. */
  static Material of(double n, double k) {
    return new Constant(n, k);
  }

  /** A perfect electric conductor. It fills each cell whose centre it covers. */
  static Material conductor() {
    return new Conductor();
  }

  /** The same index at every wavelength. */
  record Constant(double n, double k) implements Material {
    /** Refuses an index that is not finite, has a negative n or is zero. */
    public Constant {
      Checks.finite("n", n);
      Checks.finite("k", k);
      Checks.that(n >= 0, "n cannot be negative");
      Checks.that(n != 0 || k != 0, "n and k cannot both be 0");
    }
  }

  /** One row of a {@link Table}. */
  record Sample(double wavelength, Constant index) implements Serializable {
    /** Refuses a wavelength that is not positive. */
    public Sample {
      Checks.positive("a wavelength", wavelength);
    }
  }

  /**
   * n and k by wavelength, linear between the samples and never extrapolated.
   *
   * @param name what messages call it
   */
  record Table(String name, List<Sample> samples) implements Material {
    /** Sorts the samples, and refuses two at one wavelength that disagree. */
    public Table {
      samples =
          samples.stream()
              .distinct()
              .sorted(Comparator.comparingDouble(Sample::wavelength))
              .toList();
      Checks.that(!samples.isEmpty(), "the table of '" + name + "' is empty");
      for (int i = 1; i < samples.size(); i++) {
        double wavelength = samples.get(i).wavelength();
        Checks.that(
            wavelength != samples.get(i - 1).wavelength(),
            "the table of '%s' has two different rows for %s"
                .formatted(name, Lengths.show(wavelength)));
      }
    }

    /** The index at a wavelength, which must lie within the table. */
    public Constant at(double wavelength) {
      Sample below = samples.getFirst();
      for (Sample above : samples) {
        if (above.wavelength == wavelength) {
          return above.index;
        }
        if (below.wavelength < wavelength && wavelength < above.wavelength) {
          double share = (wavelength - below.wavelength) / (above.wavelength - below.wavelength);
          return new Constant(
              below.index.n + share * (above.index.n - below.index.n),
              below.index.k + share * (above.index.k - below.index.k));
        }
        below = above;
      }
      throw new SceneException(
          this,
          "'%s' is tabulated from %s to %s, and is not extrapolated to %s"
              .formatted(
                  name,
                  Lengths.show(samples.getFirst().wavelength),
                  Lengths.show(samples.getLast().wavelength),
                  Lengths.show(wavelength)));
    }
  }

  /** See {@link #conductor}. */
  record Conductor() implements Material {}
}
