package dev.clove.fdfd.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Engines;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.Solver;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Direction;
import dev.clove.fdfd.scene.Extent;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.Material;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.Shape;
import java.util.List;
import java.util.Optional;

/** One device and solver for all the tests of scenes, since each kernel takes time to warm up. */
final class Bench {
  static final Settings SETTINGS = Settings.standard().withTolerance(1e-9);
  static final Material SILICON = Material.of(3.473);
  static final Material OXIDE = Material.of(1.444);

  /** On {@code cpu}, or on the device that the property {@code clove.device} names. */
  static final Solver SOLVER =
      Optional.ofNullable(System.getProperty("clove.device"))
          .map(name -> Solver.on(Device.open(name)))
          .orElseGet(Engines.CPU::solver);

  private Bench() {}

  static Response solve(Scene.Builder scene) {
    return solve(scene, SETTINGS);
  }

  static Response solve(Scene.Builder builder, Settings settings) {
    Scene scene = builder.build();
    Response response =
        Simulation.of(scene).solve(SOLVER, scene.wavelengths().getFirst(), settings);
    assertThat(response.converged()).as("%s", response.convergence()).isTrue();
    return response;
  }

  static List<PortMode> modes(Scene.Builder builder) {
    Scene scene = builder.build();
    return Simulation.of(scene).modes(scene.wavelengths().getFirst());
  }

  /** A film from 0 up in x, lit from below. */
  static Scene.Builder film(
      Extent x, Material material, double thickness, LightSource.PlaneWave wave) {
    return Scene.builder()
        .grid(Axis.X, x)
        .wavelengths(1550)
        .add(new Shape.Box(material, Region.ALL.x(0, thickness)))
        .add(wave)
        .add(new Monitor.Plane("T", Direction.PLUS_X, 400))
        .add(new Monitor.Plane("R", Direction.MINUS_X, -400));
  }

  static LightSource.PlaneWave wave(LightSource.Polarisation polarisation) {
    return LightSource.PlaneWave.from(Direction.PLUS_X, -200, polarisation);
  }

  /**
   * Airy's reflection and transmission of a film in vacuum at 1550 nm, as amplitudes at its faces.
   */
  static List<Complex> airy(Complex index, double thickness, double degrees, boolean parallel) {
    double sine = Math.sin(Math.toRadians(degrees));
    Complex epsilon = index.times(index);
    Complex inside = epsilon.minus(Complex.of(sine * sine)).sqrt();
    Complex outer = Complex.of(Math.cos(Math.toRadians(degrees)));
    Complex inner = parallel ? inside.dividedBy(epsilon) : inside;
    Complex face = outer.minus(inner).dividedBy(outer.plus(inner));
    Complex phase = inside.times(2 * Math.PI * thickness / 1550);
    Complex pass = Complex.polar(Math.exp(phase.im()), -phase.re());
    Complex echoes = Complex.ONE.minus(face.times(face).times(pass).times(pass));
    return List.of(
        face.times(Complex.ONE.minus(pass.times(pass))).dividedBy(echoes),
        Complex.ONE.minus(face.times(face)).times(pass).dividedBy(echoes));
  }

  static double power(Complex amplitude) {
    return Math.pow(amplitude.abs(), 2);
  }
}
