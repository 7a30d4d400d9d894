package tour;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.fdfd.Settings;
import dev.clove.fdfd.Solver;
import dev.clove.fdfd.scene.SceneFile;
import dev.clove.fdfd.sweep.Simulation;
import dev.clove.formats.LinePlot;
import dev.clove.formats.Pictures;
import dev.clove.icd.Icd;
import dev.clove.imaging.Graph;
import dev.clove.imaging.Renderer;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Stencil;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** One small job for each of Clove's libraries. Files go to the folder in the argument. */
public final class Tour {
  private Tour() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    try (var device = Device.open(DeviceChoice.standard().needingDoubles())) {
      System.out.println("kernel: " + Arrays.toString(doubled(device, 1, 2, 3)));
      System.out.println("stencil: " + Arrays.toString(differences(device)));
      System.out.println("image: " + Arrays.toString(thumbnail(device, folder)));
      System.out.printf(Locale.ROOT, "fdfd: %.2f%n", reflectance(device, folder));
    }
    if (System.getProperty("os.name").equals("Linux")) {
      System.out.println("icd: " + Icd.install(folder.resolve("vendors")).getFileName());
    }
  }

  static float[] doubled(Device device, float... values) {
    try (var x = device.buffer(values)) {
      var kernel = device.compile(Source.resource(Tour.class, "scale.cl")).kernel("scale");
      kernel.launch(Range.of(values.length), x, 2f);
      return x.toFloatArray();
    }
  }

  /** The differences between neighbouring squares, and the last square. */
  private static float[] differences(Device device) {
    Stencil stencil = Stencil.parse("u[i=:] = i * i\nu[i=:-1] = u[i+1] - u[i]");
    try (var u = Grid.zeros(device, Scalar.FLOAT, 4);
        var compiled = stencil.compile(Map.of("u", u))) {
      compiled.step(1);
      return u.read().toFloatArray();
    }
  }

  /** Draws a plot, shrinks it, and gives the result's shape. */
  private static long[] thumbnail(Device device, Path folder) throws IOException {
    Path plot = folder.resolve("plot.png");
    Path small = folder.resolve("small.tif");
    new LinePlot("Squares", "x", "y")
        .add("y", new double[] {1, 2, 3}, new double[] {1, 4, 9})
        .write(plot);
    Renderer.on(device).save(Graph.load(plot).then("scale-size x=80 y=60"), small);
    return Pictures.readLinear(small).shape();
  }

  /** Of glass in air, where Fresnel's formula gives 0.04. */
  private static double reflectance(Device device, Path folder) throws IOException {
    String scene =
        """
        format = 1
        wavelengths = ["1000 nm"]
        grid = { step = "10 nm", x = ["-600 nm", "600 nm"] }
        shape = [{ type = "box", material = { n = 1.5 }, x = ["0 nm", "9000 nm"] }]
        source = [{ type = "plane_wave", direction = "+x", x = "-300 nm", polarisation = "z" }]
        monitor = [{ name = "reflection", direction = "-x", x = "-500 nm" }]
        """;
    Path file = Files.writeString(folder.resolve("glass.toml"), scene);
    try (var solver = Solver.on(device)) {
      var simulation = Simulation.of(SceneFile.read(file).scene());
      return simulation.solve(solver, 1000, Settings.standard()).power("reflection");
    }
  }
}
