package dev.clove.fdfd.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Convergence;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Direction;
import dev.clove.fdfd.scene.Extent;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.Scene;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gathering and storing responses, which needs no solve. */
class SweepTest {
  @TempDir Path folder;

  private static Scene scene(int ports) {
    Scene.Builder scene =
        Scene.builder().grid(Axis.X, Extent.of(0, 1000, 10)).wavelengths(1000, 1500, 2000);
    IntStream.rangeClosed(1, ports)
        .forEach(i -> scene.add(Port.at("p" + i, Direction.PLUS_X, 100 * i).excited()));
    return scene.build();
  }

  /** S from port j to port i is i + ij. */
  private static Response response(int ports, double wavelength, Convergence.Outcome outcome) {
    return new Response(
        wavelength,
        IntStream.rangeClosed(1, ports)
            .mapToObj(
                from ->
                    new Response.Run(
                        "p" + from,
                        Convergence.of(outcome, 1, 1e-7, new double[] {1, 1e-7}, Double.NaN),
                        IntStream.rangeClosed(1, ports)
                            .boxed()
                            .collect(Collectors.toMap(to -> "p" + to, to -> new Complex(to, from))),
                        Map.of()))
            .toList());
  }

  private List<String> touchstone(int ports) throws IOException {
    new Spectrum(
            scene(ports),
            List.of(
                response(ports, 1000, Convergence.Outcome.CONVERGED),
                response(ports, 2000, Convergence.Outcome.CONVERGED),
                response(ports, 1500, Convergence.Outcome.STAGNATED)))
        .write(folder);
    return Files.readAllLines(folder.resolve("sparams.s" + ports + "p")).stream()
        .filter(line -> !line.matches("[!#].*"))
        .map(line -> line.replace(".000000000e+00", "").strip().replaceAll(" +", " "))
        .toList();
  }

  @Test
  void touchstoneRisesInFrequencyAndLeavesOutWhatDidNotConverge() throws IOException {
    assertThat(touchstone(2))
        .containsExactly("149896.229000 1 1 2 1 1 2 2 2", "299792.458000 1 1 2 1 1 2 2 2");
    assertThat(touchstone(5))
        .hasSize(20)
        .startsWith("149896.229000 1 1 1 2 1 3 1 4", "1 5", "2 1 2 2 2 3 2 4", "2 5");
  }

  @Test
  void responsesFromElsewhereAreKeptExactly() throws Exception {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(response(2, 2000, Convergence.Outcome.CONVERGED));
    }
    var simulation = Simulation.of(scene(2));
    Sweep sweep = Sweep.resume(folder, simulation, Settings.standard());
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      sweep.keep((Response) in.readObject());
    }
    sweep.keep(response(2, 1000, Convergence.Outcome.ITERATION_LIMIT));
    Sweep resumed = Sweep.resume(folder, simulation, Settings.standard());
    assertThat(resumed.pending()).containsExactly(1000.0, 1500.0);
    assertThat(resumed.spectrum().responses().getLast().s("p2", "p1")).isEqualTo(new Complex(2, 1));
  }

  @Test
  void aSweepIsExtendedOnlyOnRequestAndNeverLosesAResult() throws IOException {
    Settings settings = Settings.standard();
    Sweep.resume(folder, Simulation.of(scene(2)), settings)
        .keep(response(2, 1500, Convergence.Outcome.CONVERGED));
    var finer = Simulation.of(scene(2).withWavelengths(List.of(1400.0, 1500.0, 1600.0)));
    var elsewhere = Simulation.of(scene(2).withWavelengths(List.of(1400.0)));

    assertThatExceptionOfType(SweepMismatchException.class)
        .isThrownBy(() -> Sweep.resume(folder, finer, settings))
        .matches(SweepMismatchException::isExtensible);
    assertThatExceptionOfType(SweepMismatchException.class)
        .isThrownBy(() -> Sweep.extend(folder, elsewhere, settings))
        .withMessageContaining("a result at 1500 nm")
        .matches(mismatch -> !mismatch.isExtensible());
    assertThatExceptionOfType(SweepMismatchException.class)
        .isThrownBy(() -> Sweep.extend(folder, Simulation.of(scene(3)), settings))
        .withMessageContaining("another scene");
    assertThatExceptionOfType(SweepMismatchException.class)
        .isThrownBy(() -> Sweep.extend(folder, finer, settings.withTolerance(1e-3)))
        .withMessageContaining("a tolerance of");
    assertThat(Spectrum.read(folder).scene()).isEqualTo(scene(2));

    assertThat(Sweep.extend(folder, finer, settings).pending()).containsExactly(1400.0, 1600.0);
    assertThat(Sweep.resume(folder, finer, settings).spectrum().responses())
        .containsExactly(response(2, 1500, Convergence.Outcome.CONVERGED));
  }

  @Test
  void aResponseOfAnotherSceneIsNotKept() throws IOException {
    Sweep sweep = Sweep.resume(folder, Simulation.of(scene(1)), Settings.standard());
    Response.Run run = response(2, 1500, Convergence.Outcome.CONVERGED).runs().getFirst();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> sweep.keep(new Response(1500, List.of(run))))
        .withMessageContaining("another scene");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> run.power("p3"))
        .withMessage("there is no port or monitor 'p3' among [p1, p2]");
  }
}
