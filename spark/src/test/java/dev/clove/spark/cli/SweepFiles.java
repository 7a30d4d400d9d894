package dev.clove.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A small scene with a material table, and the comparison of two folders of results. */
final class SweepFiles {
  private SweepFiles() {}

  static void writeScene(Path folder, String wavelengths) throws IOException {
    Files.writeString(folder.resolve("film.csv"), "wavelength_nm,n\n1200,3.5\n1600,3.476\n");
    Files.writeString(
        folder.resolve("scene.toml"),
        """
        unit = "nm"
        wavelengths = %s
        grid.step = 20
        grid.x = [-300, 500]
        materials.film.file = "film.csv"
        shape = [{ type = "box", material = "film", x = [0, 220] }]
        port = [{ name = "in", direction = "+x", x = -200, excite = true },
                { name = "out", direction = "-x", x = 400, excite = true }]
        """
            .formatted(wavelengths));
  }

  /** The same names, hidden ones too, and the same bytes, except in the files that hold times. */
  static void assertSame(Path actual, Path expected) throws IOException {
    assertThat(names(actual)).isEqualTo(names(expected));
    for (String name : names(expected)) {
      if (Files.isRegularFile(expected.resolve(name)) && !name.matches("state.[\\d.]+toml")) {
        assertThat(actual.resolve(name)).hasSameBinaryContentAs(expected.resolve(name));
      }
    }
  }

  private static List<String> names(Path folder) throws IOException {
    try (Stream<Path> walk = Files.walk(folder)) {
      return walk.map(path -> folder.relativize(path).toString()).sorted().toList();
    }
  }
}
