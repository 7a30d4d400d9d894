package dev.clove.icd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** An installed platform, and programs that reach it through the system's loader. */
record Hosts(Path folder, Path vendors) {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  record Run(int status, String out, String err) {
    Run succeeded() {
      assertThat(status).as(out + err).isZero();
      return this;
    }
  }

  /** Skips the tests where a host cannot be built. */
  static Hosts in(Path folder) throws Exception {
    assumeTrue(System.getProperty("os.name").equals("Linux"), "the platform needs Linux");
    var hosts = new Hosts(folder, folder.resolve("a \"folder\" 100%"));
    Files.writeString(folder.resolve("probe.c"), "#include <CL/cl.h>\nint main(void) {}\n");
    assumeTrue(
        hosts.run("sh", "-c", "cc probe.c -lOpenCL").status() == 0,
        "there is no C compiler, or no OpenCL loader with its headers");
    Icd.install(hosts.vendors);
    return hosts;
  }

  String copy(String resource) throws IOException {
    try (InputStream in = Hosts.class.getResourceAsStream(resource)) {
      Files.copy(in, folder.resolve(resource), StandardCopyOption.REPLACE_EXISTING);
    }
    return resource;
  }

  void compile(String name, String... sources) throws Exception {
    var command = new ArrayList<>(List.of(sources));
    command.addAll(0, List.of("cc", "-o", name));
    command.addAll(List.of("-pthread", "-lOpenCL", "-ldl"));
    run(command.toArray(String[]::new)).succeeded();
  }

  Run run(String... command) throws Exception {
    return run(Map.of(), command);
  }

  Run run(Map<String, String> variables, String... command) throws Exception {
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(CLOVE|OCL)_.*|.*JAVA.*_OPTIONS"));
    builder.environment().put("OCL_ICD_VENDORS", vendors.toString());
    builder.environment().putAll(variables);
    Process process = builder.start();
    try {
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("%s ends", command[0]).isTrue();
    } finally {
      process.destroyForcibly();
    }
    return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
  }
}
