package dev.clove.stencil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmitTest {
  @TempDir Path folder;

  private String run(int status, String... command) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }

  @ParameterizedTest
  @ValueSource(strings = {"standard", "tile=8x4,pencil=4,vector=4"})
  void theLauncherGivesTheSameResult(String schedule) throws IOException, InterruptedException {
    assumeTrue(
        Files.exists(Path.of("/usr/bin/gcc")) && Files.exists(Path.of("/usr/include/CL/cl.h")),
        "gcc or the OpenCL headers are not installed");
    Devices.driver().close();
    Stencil stencil =
        Stencil.parse(
            """
        boundary u = periodic, dirichlet(0.1 * t)
        init: main[i, j] = sin(i + j)
        step:
        u[i=1:-1, j=1:-1] += Δt * (u[i-1,j] + u[i+1,j] + u[i,j-1] + u[i,j+1] - 4*u + main)
        swap u, v
        e += mean(u)
        """);
    try (Device device = Device.open("cpu")) {
      Grid u = Grid.of(device, HostArray.of(new Random(1).doubles(23 * 37).toArray(), 23, 37));
      Map<String, Object> bindings =
          Map.of(
              "u",
              u,
              "v",
              Grid.zeros(device, Scalar.DOUBLE, 23, 37),
              "main",
              Grid.zeros(device, Scalar.FLOAT, 23, 37),
              "Δt",
              0.2,
              "e",
              10);
      CompiledStencil compiled = stencil.compile(bindings, Schedule.parse(schedule));
      compiled.emit(folder.resolve("c"), 4);
      compiled.step(4);
      run(
          0,
          "gcc",
          "-std=c11",
          "-Wall",
          "-Wextra",
          "-pedantic",
          "-Werror",
          "c/launcher.c",
          "-o",
          "launcher",
          "-lOpenCL");
      Matcher printed =
          Pattern.compile("e = (\\S+)").matcher(run(0, "./launcher", "--save", "u=u.npy"));
      assertThat(printed.find()).isTrue();
      assertThat(Double.parseDouble(printed.group(1)))
          .isCloseTo(compiled.result("e"), within(1e-6));
      assertThat(Npy.read(folder.resolve("u.npy")).toDoubleArray())
          .containsExactly(u.read().toDoubleArray(), within(1e-6));
      assertThat(run(2, "./launcher", "main=u.npy"))
          .contains("'main' needs a .npy file with {'descr': '<f4'");
    }
  }
}
