package dev.clove.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.formats.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's command lines and files, among the inputs that they name. */
@DisabledOnOs(OS.WINDOWS)
class DocsCommandsTest {
  private static final String JOBS = "(\\./clove (run|image|stencil|fdfd) .*\n)+";

  @TempDir Path folder;

  @BeforeEach
  void provideInputs() throws IOException {
    Path examples = Outcome.PROJECT.resolve("examples");
    Path copies = Files.createDirectory(folder.resolve("examples"));
    for (String name : List.of("blur.cl", "julia.png", "splitter.toml")) {
      Files.copy(examples.resolve(name), copies.resolve(name));
    }
    Files.copy(examples.resolve("julia.png"), folder.resolve("in.png"));
    Files.copy(examples.resolve("julia.png"), folder.resolve("logo.png"));
    Pictures.write(
        Files.createDirectory(folder.resolve("photos")).resolve("a.jpg"),
        Pictures.readBytes(folder.resolve("in.png")));
    Files.writeString(folder.resolve("silicon.csv"), "wavelength_nm,n\n1400,3.49\n1700,3.46\n");
    for (Listing listing : Listing.in("")) {
      if (listing.text().startsWith("# heat.stencil\n")) {
        Files.writeString(folder.resolve("heat.stencil"), listing.text());
      }
    }
  }

  /** Those that only compute. Timings and installations have tests of their own. */
  static List<Listing> jobs() throws IOException {
    return Listing.in("sh").stream()
        .filter(listing -> listing.text().replace("\\\n", "").matches(JOBS))
        .filter(listing -> !listing.text().contains("--repeat"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("jobs")
  @Tag("slow")
  void theCommandsSucceed(Listing listing) throws Exception {
    String java =
        Outcome.java(Main.class.getName()).command().stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(joining(" "));
    Path launcher =
        Files.writeString(folder.resolve("clove"), "#!/bin/sh\nexec " + java + " \"$@\"\n");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    var shell = new ProcessBuilder("sh", "-ec", listing.text());
    shell.environment().put("CLOVE_DEVICE", "cpu");
    assertThat(Outcome.of(folder, shell).succeeded().out()).isNotEmpty();
  }

  static List<Listing> kernels() throws IOException {
    return Listing.in("c");
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void theKernelBuildsAndPassesItsTests(Listing listing) throws IOException {
    Files.writeString(folder.resolve("k.cl"), listing.text());
    String command = listing.text().contains("[test]") ? "test" : "build";
    Outcome.of(folder, command + " @k.cl --device cpu").succeeded();
  }

  static List<Listing> graphs() throws IOException {
    return Listing.in("xml").stream()
        .filter(listing -> listing.text().startsWith("<gegl"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("graphs")
  @Tag("slow")
  void theGraphRenders(Listing listing) throws IOException {
    Files.writeString(folder.resolve("g.xml"), listing.text());
    Outcome.of(folder, "image @g.xml -o @out.png --device cpu").succeeded();
    assertThat(folder.resolve("out.png")).isNotEmptyFile();
  }

  static List<Listing> scenes() throws IOException {
    return Listing.in("toml");
  }

  @ParameterizedTest
  @MethodSource("scenes")
  void theSceneIsAccepted(Listing listing) throws IOException {
    Files.writeString(folder.resolve("s.toml"), listing.text());
    Outcome.of(folder, "fdfd @s.toml -o @out --dry-run --device cpu").succeeded();
  }
}
