package dev.clove.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.bench.Maxwell;
import dev.clove.cli.bench.MaxwellReport;
import dev.clove.cli.shell.Report;
import dev.clove.fdfd.Complex;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sheet of current in a ring of 12 cells. */
class FdfdCommandTest {
  private static final String SOLVE = "fdfd @in -o @out --device cpu --omega 0.4,-0.1";

  @TempDir Path folder;

  private void write(String name, double value, long... shape) throws IOException {
    double[] values = new double[(int) Arrays.stream(shape).reduce(1, (a, b) -> a * b)];
    Arrays.fill(values, name.equals("J") ? 0 : value);
    values[0] = value;
    Npy.write(folder.resolve("in/" + name + ".npy"), HostArray.of(values, shape));
  }

  private void widths(long nx, long ny, long nz) throws IOException {
    for (String grid : List.of("dx_e_", "dx_h_")) {
      write(grid + "x", 1, nx);
      write(grid + "y", 1, ny);
      write(grid + "z", 1, nz);
    }
  }

  @BeforeEach
  void arrays() throws IOException {
    Files.createDirectory(folder.resolve("in"));
    widths(1, 12, 1);
    write("epsilon", 2, 3, 1, 12, 1);
    write("J", 1, 3, 1, 12, 1);
  }

  @Test
  void aSolveThatStopsShortFailsKeepsItsFieldAndCanGoOn() throws IOException {
    Outcome stopped = Outcome.of(folder, SOLVE + " --max-iterations 2 --json");
    assertThat(stopped.status()).isEqualTo(1);
    assertThat(stopped.out())
        .contains("\"converged\":false,\"iterations\":2,\"residual\":", "\"ms_per_iteration\":");
    assertThat(stopped.err()).contains("did not converge");
    assertThat(folder.resolve("out/NOT_CONVERGED.txt")).exists();

    Outcome done = Outcome.of(folder, SOLVE + " --guess @out/E.npy --tolerance 1e-12").succeeded();
    assertThat(done.out()).contains("1 x 12 x 1 cells on cpu: converged after");
    assertThat(folder.resolve("out").toFile().list()).containsExactlyInAnyOrder("E.npy", "H.npy");

    // Summed around the ring, the curl drops out: the sum of E is iJ / (omega epsilon).
    HostArray e = Npy.read(folder.resolve("out/E.npy"));
    Complex sum = Complex.I.dividedBy(new Complex(0.8, -0.2));
    for (int j = 0; j < 12; j++) {
      sum = sum.minus(Complex.at(e, j));
    }
    assertThat(sum.abs()).isLessThan(1e-10);
  }

  @Test
  void badInputIsRefusedBeforeAnyWork() throws IOException {
    Outcome.of(folder, "fdfd @in -o @out").refused("--omega");
    Outcome.of(folder, "fdfd @in -o @out --omega 1+2j").refused("'1+2j'");
    Outcome.of(folder, "fdfd @in -o @in/. --omega 1").refused("folder of arrays");
    Outcome.of(folder, "fdfd @none -o @out --omega 1").refused("none: no such");
    Outcome.of(folder, SOLVE.replace("@out", "@in/J.npy")).refused("J.npy: is a file");
    Outcome.of(folder, SOLVE + " --tolerance 0").refused("tolerance");
    write("mu", Double.NaN, 3, 1, 12, 1);
    Outcome.of(folder, SOLVE).refused("mu.npy", "NaN");
    write("J", 1, 3, 12);
    Outcome.of(folder, SOLVE).refused("J.npy", "(3, 12)", "(3, 1, 12, 1)");
    Files.delete(folder.resolve("in/epsilon.npy"));
    Outcome.of(folder, SOLVE).refused("epsilon.npy: no such file");
    write("dx_h_y", 1, 11);
    Outcome.of(folder, SOLVE).refused("dx_h_y.npy", "(11)", "(12)");
    widths(4096, 4096, 4096);
    Outcome.of(folder, SOLVE).refused("4096 x 4096 x 4096", "GiB of memory");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  @Tag("slow")
  void theBenchmarkStandsBesideACopy() {
    var out = new ByteArrayOutputStream();
    var stream = new PrintStream(out, true, UTF_8);
    var report = new Report(stream, stream, true);
    var suite = new MaxwellReport(_ -> new Maxwell(8, Duration.ZERO));
    try (Device device = Device.open("cpu")) {
      assertThat(suite.run(suite.benchmarks(), List.of(device), report)).isTrue();
    }
    report.finish();
    assertThat(out.toString(UTF_8))
        .contains("\"fdfd\":[", "\"cells\":512,", "\"share_of_copy\":", "\"memory_per_cell\":");
  }
}
