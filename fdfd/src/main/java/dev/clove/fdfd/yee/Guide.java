package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.eigen.Eigensolver;
import dev.clove.fdfd.eigen.Vector;
import dev.clove.fdfd.internal.Lengths;
import dev.clove.fdfd.scene.Mode;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.SceneException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The guided modes of a cross-section, found in order of falling index as far as they are needed.
 */
final class Guide {
  /**
   * A mode whose field at the window's rim is more than this share of its peak is cut off by it.
   */
  static final double CLIPPED = 0.05;

  private static final int MOST_MODES = 64;
  private static final double LOBE = 0.5;

  /**
   * A mode, of any power.
   *
   * @param wavenumber K, the effective index times ω
   * @param teShare the share of the transverse |E|² that lies along the layers
   * @param rim the largest |E| on the window's open sides, over the largest anywhere
   * @param main the transverse component that holds the most
   */
  record Guided(Complex wavenumber, double teShare, double rim, int main, Field profile) {
    Mode.Family family() {
      return teShare >= 0.5 ? Mode.Family.TE : Mode.Family.TM;
    }
  }

  private final CrossSection section;
  private final double omega;
  private final double cladding;
  private final List<CrossSection.Side> sides;
  private final List<Guided> modes = new ArrayList<>();
  private final Eigensolver solver;

  Guide(CrossSection section, double omega) {
    this.section = section;
    this.omega = omega;
    sides = section.openSides();
    // A mode leaks through any side that is all of a higher index. A rib's slab is only part of
    // one.
    cladding =
        sides.stream()
            .mapToDouble(
                side ->
                    side.places().stream()
                        .mapToDouble(place -> section.epsilon(place).re())
                        .min()
                        .orElseThrow())
            .reduce(0, Math::max);
    var epsilons =
        section.places().stream()
            .mapToDouble(place -> section.epsilon(place).re())
            .summaryStatistics();
    // Only plasmons are slower than light in the densest material.
    double shift = Math.max(1, epsilons.getMax()) * (epsilons.getMin() < 0 ? 9 : 1.01);
    solver = new Eigensolver(section.matrix(), Complex.of(shift * omega * omega), section::leftOf);
  }

  /** The mode that a port asks for. */
  Guided find(Port port) {
    Mode wanted = port.mode();
    while (true) {
      List<Guided> kin =
          modes.stream()
              .filter(
                  mode -> wanted.family() == Mode.Family.ANY || wanted.family() == mode.family())
              .toList();
      if (kin.size() > wanted.order()) {
        return kin.get(wanted.order());
      }
      Optional<Eigensolver.Pair> next =
          modes.size() == MOST_MODES
              ? Optional.empty()
              : solver.next(square -> square.re() > cladding * omega * omega);
      modes.add(describe(next.orElseThrow(() -> missing(port))));
    }
  }

  private SceneException missing(Port port) {
    Map<Mode.Family, Integer> counts = new EnumMap<>(Mode.Family.class);
    List<String> names = new ArrayList<>();
    for (Guided mode : modes) {
      names.add(
          String.format(
              Locale.ROOT,
              "%s%d (%.4f)",
              mode.family(),
              counts.merge(mode.family(), 1, Integer::sum) - 1,
              mode.wavenumber.re() / omega));
    }
    String found =
        names.isEmpty()
            ? String.format(
                Locale.ROOT,
                "none has an index above the cladding's %.4g; does its window hold the core, with cladding around it?",
                Math.sqrt(cladding))
            : "it has " + String.join(", ", names);
    return new SceneException(
        port,
        "port '%s' has no guided mode %s at %s: %s"
            .formatted(port.name(), port.mode(), Lengths.show(2 * Math.PI / omega), found));
  }

  private Guided describe(Eigensolver.Pair pair) {
    List<CrossSection.Place> places = section.places();
    double[] energy = new double[3];
    for (int i = 0; i < places.size(); i++) {
      energy[places.get(i).component()] +=
          Math.pow(pair.vector().get(i).abs(), 2) * section.area(places.get(i));
    }
    Face face = section.face();
    int main = energy[face.u()] > energy[face.v()] ? face.u() : face.v();
    Complex turn = turn(pair.vector(), main);
    var transverse = new Vector(places.size());
    for (int i = 0; i < places.size(); i++) {
      if (places.get(i).component() == main || !section.isLayered()) {
        transverse.set(i, pair.vector().get(i).times(turn));
      }
    }
    Complex wavenumber = pair.value().sqrt();
    Field profile = section.profile(transverse, wavenumber);
    double rim =
        sides.stream().mapToDouble(side -> tail(side, profile, pair.value())).max().orElse(0);
    return new Guided(
        wavenumber, energy[section.horizontal()] / Arrays.stream(energy).sum(), rim, main, profile);
  }

  /**
   * The field that a side would have without its wall. For a tail that decays as exp(−γs), the
   * wall's image doubles the normal E, and leaves 2γs times the tangential E at the distance s.
   */
  private double tail(CrossSection.Side side, Field profile, Complex squaredWavenumber) {
    double decay = Math.sqrt(squaredWavenumber.re() - cladding * omega * omega);
    return side.places().stream()
        .mapToDouble(
            place ->
                profile.at(place.component(), place.cell()).abs()
                    / (place.component() == side.axis() ? 2 : 2 * decay * side.cellWidth()))
        .max()
        .orElseThrow();
  }

  /**
   * The factor that makes the main component's peak 1, with its first lobe positive. An odd mode
   * has two equal peaks, so the peak's own sign would flip from one wavelength to the next.
   */
  private Complex turn(Vector vector, int main) {
    List<CrossSection.Place> places = section.places();
    List<Integer> own =
        IntStream.range(0, places.size())
            .filter(i -> places.get(i).component() == main)
            .boxed()
            .toList();
    Complex peak =
        vector.get(Collections.max(own, Comparator.comparingDouble(i -> vector.get(i).abs())));
    Complex lobe =
        own.stream()
            .filter(i -> vector.get(i).abs() >= LOBE * peak.abs())
            .min(
                Comparator.comparingInt(
                    i ->
                        places.get(i).cell().i()
                            + places.get(i).cell().j()
                            + places.get(i).cell().k()))
            .map(vector::get)
            .orElseThrow();
    return Complex.of(Math.copySign(1, lobe.dividedBy(peak).re())).dividedBy(peak);
  }
}
