package dev.clove.spark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.scene.SceneFile;
import dev.clove.formats.Npy;
import dev.clove.formats.PictureReader;
import dev.clove.spark.RemoteFileSystem;
import dev.clove.spark.Sessions;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java of {@code docs/spark.md}. All of it runs, on other files and a smaller grid. */
class ManualTest {
  @Test
  void theExamplesRun(@TempDir Path folder) throws Exception {
    SparkSession spark = Sessions.local();
    String url = RemoteFileSystem.url(spark, folder);
    List<String> examples =
        Pattern.compile("(?ms)^```java\n(.*?)^```$")
            .matcher(Files.readString(Path.of("../docs/spark.md")))
            .results()
            .map(block -> block.group(1).replace("hdfs://host", url).replace("1L << 34", "1 << 12"))
            .toList();
    String program =
        """
        import static dev.clove.spark.Argument.*;
        import static org.apache.spark.sql.functions.col;
        import dev.clove.*;
        import dev.clove.fdfd.Settings;
        import dev.clove.fdfd.scene.Scene;
        import dev.clove.fdfd.sweep.Spectrum;
        import dev.clove.imaging.Graph;
        import dev.clove.spark.*;
        import dev.clove.stencil.Stencil;
        import java.util.*;
        import org.apache.spark.sql.*;
        public class Manual {
          public static String first(SparkSession spark) { %s return measured.first().json(); }
          public static void others(SparkSession spark, Scene scene) throws Exception { { %s } }
        }"""
            .formatted(
                examples.getFirst(), String.join("} {", examples.subList(1, examples.size())));
    String file = Files.writeString(folder.resolve("Manual.java"), program).toString();
    var errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                errors,
                errors,
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                file);
    assertThat(status).as(errors.toString(UTF_8)).isZero();
    SweepFiles.writeScene(folder, "1400");
    Scene scene = SceneFile.read(folder.resolve("scene.toml")).scene();
    Samples.noise(folder.resolve("scan.tif"), 40, 30, 3);
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      Class<?> manual = loader.loadClass("Manual");
      assertThat(manual.getMethod("first", SparkSession.class).invoke(null, spark))
          .isEqualTo("{\"v\":[3.0,4.0],\"label\":\"a\",\"length\":10.0}");
      manual.getMethod("others", SparkSession.class, Scene.class).invoke(null, spark, scene);
    }
    assertThat(folder.resolve("sweep/spectrum.csv")).isNotEmptyFile();
    try (var soft = PictureReader.open(folder.resolve("soft.tif"))) {
      assertThat(List.of(soft.width(), soft.height())).containsExactly(40, 30);
    }
    assertThat(folder.resolve("small.jpg")).isNotEmptyFile();
    double[] warmth = Npy.read(folder.resolve("u.npy")).toDoubleArray();
    assertThat(warmth).hasSize(1 << 12);
    assertThat(warmth[2001]).isCloseTo(warmth[2000], within(0.01));
  }
}
