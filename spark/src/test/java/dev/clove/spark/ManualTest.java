package dev.clove.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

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

/** The Java of {@code docs/spark.md}. All of it compiles, and the first needs no cluster. */
class ManualTest {
  @Test
  void theExamplesCompileAndTheKernelRuns(@TempDir Path folder) throws Exception {
    List<String> examples =
        Pattern.compile("(?ms)^```java\n(.*?)^```$")
            .matcher(Files.readString(Path.of("../docs/spark.md")))
            .results()
            .map(block -> block.group(1))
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
          static void others(SparkSession spark, Scene scene) throws Exception { { %s } }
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
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      assertThat(
              loader
                  .loadClass("Manual")
                  .getMethod("first", SparkSession.class)
                  .invoke(null, Sessions.local()))
          .isEqualTo("{\"v\":[3.0,4.0],\"label\":\"a\",\"length\":10.0}");
    }
  }
}
