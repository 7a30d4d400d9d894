package dev.clove.icd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Installs Clove as an OpenCL platform that the system's loader can find. Linux only. */
public final class Icd {
  private static final String LIBRARY = "libclove-opencl.so";

  /** A class of each module that the platform runs on. */
  private static final List<String> MODULES =
      List.of(
          "dev/clove/icd/Icd.class", "dev/clove/Device.class", "dev/clove/compiler/Compiler.class");

  private Icd() {}

  /**
   * Builds the platform in a folder, and gives its absolute path, for {@code OCL_ICD_VENDORS}. The
   * folder gets copies of Clove's jars, and refers to the JDK that runs this. The C compiler is the
   * one that the variable {@code CC} names, or {@code cc}.
   *
   * @throws UnsupportedOperationException if this is not Linux, or there is no working C compiler
   *     or no {@code jni.h}
   * @throws IOException if the folder cannot be written
   */
  public static Path install(Path folder) throws IOException {
    String compiler = System.getenv().getOrDefault("CC", "").strip();
    return install(folder, compiler.isEmpty() ? "cc" : compiler);
  }

  static Path install(Path folder, String compiler) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IOException(folder + ": is not a folder");
    }
    Path jdk = Path.of(System.getProperty("java.home"));
    if (!System.getProperty("os.name").equals("Linux")) {
      throw new UnsupportedOperationException("the OpenCL platform works on Linux only");
    }
    if (!Files.exists(jdk.resolve("include/jni.h"))) {
      throw new UnsupportedOperationException(jdk + " has no include/jni.h: a full JDK is needed");
    }
    Path target = Files.createDirectories(folder).toRealPath();
    Path stage = Files.createTempDirectory(target, "building");
    try {
      var products = new ArrayList<String>();
      var classPath = new ArrayList<Path>();
      for (Path code : code()) {
        if (Files.isDirectory(code)) {
          classPath.add(code);
        } else {
          String name = "clove-" + products.size() + ".jar";
          Files.copy(code, stage.resolve(name));
          products.add(name);
          classPath.add(target.resolve(name));
        }
      }
      Files.writeString(stage.resolve("shim.c"), Shim.resource("shim.c"));
      Files.writeString(
          stage.resolve("generated.h"),
          Shim.header(jdk.resolve("lib/server/libjvm.so"), classPath));
      compile(compiler, jdk, stage);
      Files.writeString(stage.resolve("clove.icd"), target.resolve(LIBRARY) + "\n");
      products.addAll(List.of(LIBRARY, "clove.icd"));
      // Renaming leaves running programs with the files that they have open.
      for (String name : products) {
        Files.move(stage.resolve(name), target.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      }
    } finally {
      try (Stream<Path> left = Files.list(stage)) {
        for (Path file : left.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(stage);
    }
    return target;
  }

  /** The jars or folders that hold the modules. */
  private static Set<Path> code() {
    var places = new LinkedHashSet<Path>();
    for (String resource : MODULES) {
      String url = String.valueOf(Icd.class.getClassLoader().getResource(resource));
      if (!url.matches("(jar:)?file:.*")) {
        throw new UnsupportedOperationException(
            "Clove's classes are not in jars or folders: " + url);
      }
      String root = url.substring(0, url.length() - resource.length());
      places.add(Path.of(URI.create(root.replaceFirst("^jar:(.*)!/$", "$1"))));
    }
    return places;
  }

  private static void compile(String compiler, Path jdk, Path stage) throws IOException {
    var command = new ArrayList<>(List.of(compiler.split("\\s+")));
    // Without -Bsymbolic, the table would get the loader's functions of the same names.
    command.addAll(
        List.of(
            "-shared",
            "-fPIC",
            "-O1",
            "-pthread",
            "-fvisibility=hidden",
            "-Wl,-Bsymbolic,-z,nodelete"));
    command.addAll(List.of("-I" + jdk.resolve("include"), "-I" + jdk.resolve("include/linux")));
    command.addAll(
        List.of(
            stage.resolve("shim.c").toString(), "-o", stage.resolve(LIBRARY).toString(), "-ldl"));
    Process process;
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException missing) {
      throw new UnsupportedOperationException(
          "there is no C compiler '" + compiler + "': install gcc or clang, or name one in CC",
          missing);
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new UnsupportedOperationException(
          "the C compiler '" + compiler + "' failed:\n" + output.strip());
    }
  }
}
