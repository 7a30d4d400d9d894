package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's Java. What a fragment takes for granted is in {@link Surroundings}. */
class DocsJavaTest {
  private static final String IMPORTS =
      """
      import static dev.clove.BuildOption.*;
      import static org.junit.jupiter.api.Assertions.*;
      import static org.junit.jupiter.api.Assumptions.*;
      import static org.junit.jupiter.api.DynamicTest.*;
      import dev.clove.*;
      import dev.clove.Reduction.Operator;
      import dev.clove.formats.*;
      import dev.clove.testing.*;
      import java.awt.image.BufferedImage;
      import java.io.IOException;
      import java.nio.file.Files;
      import java.nio.file.Path;
      import java.time.Duration;
      import java.util.*;
      import java.util.concurrent.*;
      import java.util.stream.Stream;
      import org.junit.jupiter.api.DynamicTest;
      import org.junit.jupiter.api.TestFactory;
      """;

  private static final Map<String, List<String>> PACKAGES =
      Map.of(
          "stencils", List.of("stencil"),
          "multigrid", List.of("stencil", "stencil.multigrid"),
          "imaging", List.of("imaging"),
          "fdfd", List.of("fdfd"),
          "scenes", List.of("fdfd", "fdfd.scene", "fdfd.sweep"));

  @TempDir Path folder;

  @Test
  void everyExampleCompiles() throws IOException {
    assertThat(compile()).hasSizeGreaterThan(15);
  }

  @Test
  @Tag("slow")
  void everyExampleRuns() throws Exception {
    List<String> examples = compile();
    String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
    ProcessBuilder java =
        Outcome.java("-cp", classPath, "-Djava.awt.headless=true", Surroundings.class.getName());
    java.command().addAll(examples);
    java.environment().put("CLOVE_DEVICE", "cpu");
    assertThat(Outcome.of(folder, java).succeeded().out()).endsWith(examples.size() + " ran\n");
  }

  /** Gives the classes' names. */
  private List<String> compile() throws IOException {
    var names = new ArrayList<String>();
    var words =
        new ArrayList<>(List.of("-proc:none", "-cp", System.getProperty("java.class.path")));
    for (Listing listing : Listing.in("java")) {
      String name = listing.page() + "_" + listing.line();
      names.add(name);
      words.add(
          Files.writeString(folder.resolve(name + ".java"), program(name, listing)).toString());
    }
    var errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, words.toArray(String[]::new));
    assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    return names;
  }

  private static String program(String name, Listing listing) {
    var imports = new StringBuilder(IMPORTS);
    for (String library : PACKAGES.getOrDefault(listing.page(), List.of())) {
      imports.append("import dev.clove.").append(library).append(".*;\n");
    }
    String body =
        listing.text().startsWith("@")
            ? listing.text().replaceFirst("\n", " protected\n")
            : "protected void run() throws Exception {\n" + listing.text() + "}\n";
    return "%spublic class %s extends dev.clove.cli.Surroundings {\nclass MyApp {}\n%s}\n"
        .formatted(imports, name, body);
  }
}
