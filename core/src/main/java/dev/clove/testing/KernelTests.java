package dev.clove.testing;

import dev.clove.BuildException;
import dev.clove.Device;
import dev.clove.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs files of kernel tests on a device. A runner is immutable. From JUnit:
 *
 * {@snippet :
 * @TestFactory
 * Stream<DynamicTest> kernels() throws IOException {
 *   try (var device = Device.open()) {
 *     return KernelTests.on(device).run(Path.of("src/test/cl")).stream()
 *         .map(result -> dynamicTest(result.name(), result::check));
 *   }
 * }
 * }
 */
public final class KernelTests {
  private final Device device;
  private final KnownWrong knownWrong;
  private final Deadline deadline;
  private final Map<String, Boolean> extensions = new ConcurrentHashMap<>();

  private KernelTests(Device device, KnownWrong knownWrong, Deadline deadline) {
    this.device = device;
    this.knownWrong = knownWrong;
    this.deadline = deadline;
  }

  /** A runner for this device, which the caller keeps open. */
  public static KernelTests on(Device device) {
    return new KernelTests(device, KnownWrong.NONE, Deadline.none());
  }

  /**
   * A runner that reports the listed tests as skipped where they fail.
   *
   * @param list has lines {@code FILE :: REASON} or {@code FILE :: TEST :: REASON}, where FILE is
   *     the end of a test file's path. Lines that start with {@code #} are comments.
   * @throws IOException if it cannot be read, or has another kind of line
   */
  public KernelTests withKnownWrong(Path list) throws IOException {
    return new KernelTests(device, KnownWrong.read(list), deadline);
  }

  /**
   * A runner that cancels a launch that takes longer than this, and fails its test. A driver cannot
   * stop one: there the remaining tests fail unrun, and closing the device waits for the kernel.
   */
  public KernelTests withTimeout(Duration timeout) {
    if (!timeout.isPositive()) {
      throw new IllegalArgumentException("a timeout must be positive, not " + timeout);
    }
    return new KernelTests(device, knownWrong, new Deadline(timeout));
  }

  /**
   * A file itself, or the test files in and below a folder in order of their names: each {@code
   * .program_test}, and each {@code .cl} that has a test header.
   */
  public static List<Path> find(Path fileOrFolder) throws IOException {
    if (!Files.exists(fileOrFolder)) {
      throw new NoSuchFileException(fileOrFolder.toString());
    }
    if (!Files.isDirectory(fileOrFolder)) {
      return List.of(fileOrFolder);
    }
    try (Stream<Path> files = Files.walk(fileOrFolder, FileVisitOption.FOLLOW_LINKS)) {
      return files.filter(Files::isRegularFile).filter(KernelTests::holdsTests).sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static boolean holdsTests(Path file) {
    try {
      // A file in UTF-16 must be reported, not overlooked.
      return Section.isBare(file)
          || (Section.hasExtension(file, ".cl")
              && Section.hasHeader(Section.text(file).replace("\0", "")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs the tests that {@link #find} finds. */
  public List<TestResult> run(Path fileOrFolder) throws IOException {
    List<TestResult> results = new ArrayList<>();
    run(find(fileOrFolder), results::add);
    return List.copyOf(results);
  }

  /** Runs several files at once, and hands over each result on this thread, in their order. */
  public void run(List<Path> files, Consumer<TestResult> listener) {
    try (ExecutorService pool =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors())) {
      List<CompletableFuture<List<TestResult>>> pending =
          files.stream()
              .map(file -> CompletableFuture.supplyAsync(() -> results(file), pool))
              .toList();
      try {
        pending.forEach(file -> file.join().stream().map(knownWrong::excuse).forEach(listener));
      } finally {
        pending.forEach(file -> file.cancel(false));
      }
    }
  }

  private List<TestResult> results(Path path) {
    try {
      return new FileRun(device, TestFile.read(path), deadline).results(this::hasExtension);
    } catch (InvalidTestException e) {
      return invalid(path, e.line(), String.valueOf(e.getMessage()));
    } catch (IOException e) {
      return invalid(path, 0, "cannot be read: " + e);
    }
  }

  private static List<TestResult> invalid(Path path, int line, String problem) {
    return List.of(new TestResult(path, line, "", TestResult.Status.INVALID, problem));
  }

  /** Each extension of the language defines a macro of its name. */
  private boolean hasExtension(String extension) {
    return extensions.computeIfAbsent(
        extension,
        name -> {
          String probe = "#ifndef " + name + "\n#error absent\n#endif\nkernel void probe() {}\n";
          try {
            device.compile(Source.of(name + ".cl", probe));
            return true;
          } catch (BuildException absent) {
            return false;
          }
        });
  }
}
