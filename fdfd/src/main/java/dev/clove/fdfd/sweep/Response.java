package dev.clove.fdfd.sweep;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Convergence;
import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What was measured at one wavelength.
 *
 * @param wavelength in vacuum, in nanometres
 * @param runs one solve for the scene's sources, if it has any, and then one for each excited port
 */
public record Response(double wavelength, List<Run> runs) implements Serializable {
  /** Copies the runs. */
  public Response {
    runs = List.copyOf(runs);
    if (runs.isEmpty()) {
      throw new IllegalArgumentException("a response needs at least one run");
    }
  }

  /**
   * One solve.
   *
   * @param excited the port that was excited, or the empty name for the scene's sources
   * @param convergence how it went. Unless it converged, the readings mean little
   * @param amplitudes what leaves by each port: a column of the S-matrix, if a port was excited
   * @param fluxes the power through each monitor
   */
  public record Run(
      String excited,
      Convergence convergence,
      Map<String, Complex> amplitudes,
      Map<String, Double> fluxes)
      implements Serializable {
    /** Copies the maps. */
    public Run {
      amplitudes = Map.copyOf(amplitudes);
      fluxes = Map.copyOf(fluxes);
    }

    /** The power that leaves by a port, or crosses a monitor. */
    public double power(String name) {
      if (!fluxes.containsKey(name) && !amplitudes.containsKey(name)) {
        throw missing(
            "port or monitor",
            name,
            Stream.concat(amplitudes.keySet().stream(), fluxes.keySet().stream()));
      }
      Double flux = fluxes.get(name);
      return flux != null ? flux : Math.pow(amplitude(name).abs(), 2);
    }

    /** The amplitude that leaves by a port. */
    public Complex amplitude(String port) {
      Complex amplitude = amplitudes.get(port);
      if (amplitude == null) {
        throw missing("port", port, amplitudes.keySet().stream());
      }
      return amplitude;
    }

    private static IllegalArgumentException missing(
        String kind, String name, Stream<String> known) {
      return new IllegalArgumentException(
          "there is no %s '%s' among %s".formatted(kind, name, known.sorted().toList()));
    }
  }

  /** The power at a port or a monitor in the first run. */
  public double power(String name) {
    return runs.getFirst().power(name);
  }

  /** The amplitude that leaves by port {@code to} for each that enters by port {@code from}. */
  public Complex s(String to, String from) {
    return runs.stream()
        .filter(run -> !from.isEmpty() && run.excited.equals(from))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("no port '" + from + "' was excited"))
        .amplitude(to);
  }

  /** Whether every run converged. */
  public boolean converged() {
    return runs.stream().allMatch(run -> run.convergence.converged());
  }

  /** The runs as one: all their iterations, with the outcome, residual and history of the worst. */
  public Convergence convergence() {
    List<Convergence> all = runs.stream().map(Run::convergence).toList();
    Convergence worst = Collections.max(all, Comparator.comparingDouble(Convergence::residual));
    return Convergence.of(
        worst.outcome(),
        all.stream().mapToInt(Convergence::iterations).sum(),
        worst.residual(),
        worst.history(),
        all.stream()
            .mapToDouble(Convergence::millisPerIteration)
            .filter(Double::isFinite)
            .average()
            .orElse(Double.NaN));
  }
}
