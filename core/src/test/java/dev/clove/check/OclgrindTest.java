package dev.clove.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.Device;
import dev.clove.Finding;
import dev.clove.Finding.Kind;
import dev.clove.Kernel;
import dev.clove.Parameter;
import dev.clove.Source;
import dev.clove.TestDevices.Target;
import dev.clove.testing.KernelTests;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the faulty kernels under Debian's Oclgrind, unoptimised so that it sees every access. */
@Tag("slow")
final class OclgrindTest {
  private static final Path LIBRARY = Path.of("/usr/lib/oclgrind/liboclgrind-rt.so");

  /** How each of Oclgrind's messages starts. */
  private static final Map<Kind, String> MESSAGES =
      Map.of(
          Kind.OUT_OF_BOUNDS, "Invalid (read|write) of size|Index \\(",
          Kind.MISALIGNED, "Invalid memory (load|store)|Unaligned address",
          Kind.READ_ONLY, "Invalid write to read-only",
          Kind.DATA_RACE, "(Read|Write)-write data race",
          Kind.BARRIER_DIVERGENCE, "Work-group divergence detected \\(barrier",
          Kind.ASYNC_COPY,
              "Work-group divergence detected \\(async|Work-item finished without|Invalid wait",
          Kind.UNINITIALISED, "Uninitialized|Controlflow depends");

  private static final Pattern ARGUMENT =
      Pattern.compile("arg_in: \\d+ (?:buffer )?(\\w+)(?:\\[(\\d+)])? (?:repeat )?(.*)");

  @TempDir Path folder;

  @Test
  void checkFindsAllThatOclgrindFinds() throws Exception {
    assumeTrue(Files.exists(LIBRARY), "Oclgrind is not installed");
    List<String> missed = new ArrayList<>();
    List<Path> silent = new ArrayList<>();
    for (Path file : FaultyKernelsTest.files()) {
      List<Kind> ours = FaultyKernelsTest.findings(file).stream().map(Finding::kind).toList();
      List<String> messages = messages(file);
      if (messages.isEmpty()) {
        silent.add(file.getFileName());
      }
      messages.stream()
          .filter(message -> !isAnswered(message, ours))
          .forEach(message -> missed.add(file + ": " + message));
    }
    System.out.println("Oclgrind finds nothing in " + silent);
    assertThat(missed).isEmpty();
    assertThat(FaultyKernelsTest.files().size() - silent.size()).isGreaterThanOrEqualTo(30);
  }

  /** What a bad or racing read gives is uninitialised to Oclgrind. Check reports the read alone. */
  private static boolean isAnswered(String message, List<Kind> ours) {
    return ours.stream().anyMatch(kind -> isOf(kind, message))
        || (isOf(Kind.UNINITIALISED, message)
            && (ours.contains(Kind.OUT_OF_BOUNDS) || ours.contains(Kind.DATA_RACE)));
  }

  private static boolean isOf(Kind kind, String message) {
    return Pattern.compile(MESSAGES.get(kind)).matcher(message).lookingAt();
  }

  private List<String> messages(Path file) throws Exception {
    String text = Files.readString(file);
    Process process =
        (text.contains(" image ") ? throughItsLibrary(file) : throughAScript(file, text))
            .redirectErrorStream(true)
            .start();
    String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    process.waitFor();
    return log.lines()
        .filter(line -> !line.isBlank() && !line.startsWith("\t"))
        // Its compiler's tally is no finding, and -w does not silence it.
        .filter(line -> !line.matches("\\d+ warnings? generated\\."))
        .distinct()
        .toList();
  }

  private ProcessBuilder throughAScript(Path file, String text) throws IOException {
    Kernel kernel = Target.CHECK.shared().compile(Source.file(file)).kernel();
    List<String> lines =
        new ArrayList<>(
            List.of(
                file.toString(),
                kernel.name(),
                sizes("global_size", text),
                sizes("local_size", text)));
    List<MatchResult> arguments = ARGUMENT.matcher(text).results().toList();
    for (int i = 0; i < arguments.size(); i++) {
      lines.add(argument(arguments.get(i), kernel.parameters().get(i)));
    }
    Path script = Files.write(folder.resolve("launch.sim"), lines);
    return new ProcessBuilder(
        "oclgrind-kernel",
        "--data-races",
        "--uninitialized",
        "--num-threads",
        "1",
        "--build-options",
        "-cl-opt-disable -w",
        script.toString());
  }

  private static String sizes(String key, String text) {
    String given =
        Pattern.compile(key + ": (.*)").matcher(text).results().findFirst().orElseThrow().group(1);
    return given + (given.contains(" ") ? " 1" : " 1 1");
  }

  private static String argument(MatchResult given, Parameter parameter) {
    String type = given.group(1);
    int length = given.group(2) == null ? 1 : Integer.parseInt(given.group(2));
    int bytes = length * (type.equals("uchar") ? 1 : 4);
    Parameter.OfPointer pointer = parameter instanceof Parameter.OfPointer it ? it : null;
    if (given.group(3).equals("NULL")) {
      return pointer.space() == Parameter.Space.LOCAL ? "<size=" + bytes + ">" : "<null>";
    }
    List<String> values = List.of(given.group(3).split(" "));
    return IntStream.range(0, length)
        .mapToObj(i -> values.get(i % values.size()))
        .collect(
            Collectors.joining(
                " ",
                "<size=%s %s%s> "
                    .formatted(bytes, type, pointer != null && pointer.readOnly() ? " ro" : ""),
                ""));
  }

  /** A script has no images. In a JVM, Oclgrind's check of uninitialised values crashes. */
  private static ProcessBuilder throughItsLibrary(Path file) {
    var child =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            Child.class.getName(),
            file.toString());
    child
        .environment()
        .putAll(
            Map.of(
                "CLOVE_OPENCL_LIBRARY",
                LIBRARY.toString(),
                "OCLGRIND_DATA_RACES",
                "1",
                "OCLGRIND_NUM_THREADS",
                "1"));
    return child;
  }

  static final class Child {
    private Child() {}

    public static void main(String[] arguments) throws IOException {
      try (Device device = Device.open("driver:Oclgrind")) {
        KernelTests.on(device).run(Path.of(arguments[0])).getFirst().check();
      }
    }
  }
}
