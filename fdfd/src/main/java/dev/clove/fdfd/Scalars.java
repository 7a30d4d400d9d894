package dev.clove.fdfd;

import static dev.clove.BuildOption.define;

import dev.clove.BuildOption;
import java.util.ArrayList;
import java.util.List;

/** A copy of the iteration's state, whose original lives on the device. See {@code krylov.cl}. */
record Scalars(double[] values) {
  /** The latest squared norms that the state holds, by iteration modulo this. */
  static final int HISTORY_LENGTH = 128;

  static final int LENGTH = Place.HISTORY.offset() + HISTORY_LENGTH;

  /** Each has room for a complex number. Norms are squared. */
  enum Place {
    ALPHA,
    BETA,
    RHO,
    NORM,
    HALT,
    ITERATION,
    TARGET_NORM,
    BEST_NORM,
    BEST_ITERATION,
    PATIENCE,
    HISTORY;

    int offset() {
      return 2 * ordinal();
    }
  }

  /** Why the device stopped iterating. */
  enum Halt {
    RUNNING,
    TARGET,
    BREAKDOWN,
    STALL
  }

  /** What the partial sums that are concluded belong to. */
  enum Stage {
    PIVOT,
    RESIDUAL,
    MEASUREMENT
  }

  static Scalars zeros() {
    return new Scalars(new double[LENGTH]);
  }

  static List<BuildOption> defines() {
    List<BuildOption> defines = new ArrayList<>(List.of(define("HISTORY_LENGTH", HISTORY_LENGTH)));
    for (Place place : Place.values()) {
      defines.add(define(place.name(), place.offset()));
    }
    for (Halt halt : Halt.values()) {
      defines.add(define(halt.name(), halt.ordinal()));
    }
    for (Stage stage : Stage.values()) {
      defines.add(define(stage.name(), stage.ordinal()));
    }
    return defines;
  }

  double real(Place place) {
    return values[place.offset()];
  }

  Complex complex(Place place) {
    return new Complex(values[place.offset()], values[place.offset() + 1]);
  }

  Scalars with(Place place, double value) {
    return with(place, Complex.of(value));
  }

  Scalars with(Place place, Complex value) {
    double[] changed = values.clone();
    changed[place.offset()] = value.re();
    changed[place.offset() + 1] = value.im();
    return new Scalars(changed);
  }

  Halt halt() {
    return Halt.values()[(int) real(Place.HALT)];
  }

  int iteration() {
    return (int) real(Place.ITERATION);
  }

  double normAfter(int iteration) {
    return values[Place.HISTORY.offset() + iteration % HISTORY_LENGTH];
  }
}
