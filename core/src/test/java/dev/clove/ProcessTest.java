package dev.clove;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.TestDevices.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What shows only in a JVM of its own: signals, flags and the environment. */
@Timeout(120)
class ProcessTest {
  private static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";

  @TempDir private Path folder;

  /** Uses a device, then what the JVM does by signals, and waits to be interrupted. */
  static final class Signals {
    private Signals() {}

    public static void main(String[] arguments) throws InterruptedException {
      Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
      Device device = Device.open(arguments[0]);
      // The number keeps a driver's cache from skipping the compiler.
      String text = "kernel void f(global long *x) { *x = " + System.nanoTime() + "L / *x; }";
      Kernel kernel = device.compile(Source.of(text)).kernel();
      kernel.launch(Range.of(1), device.buffer(Scalar.LONG, 1)).await();
      int zero = arguments.length - 1;
      try {
        System.out.println(7 / zero);
      } catch (ArithmeticException expected) {
        System.out.println("division threw");
      }
      try {
        System.out.println(System.getProperty("absent").length());
      } catch (NullPointerException expected) {
        System.out.println("null threw");
      }
      kernel.launch(Range.of(1), device.buffer(Scalar.LONG, 1)).await();
      System.out.println("ready");
      Thread.sleep(60_000);
    }
  }

  /** Prints the standard device, and what a kernel prints on it. */
  static final class Standard {
    private Standard() {}

    public static void main(String[] arguments) {
      try (var device = Device.open()) {
        System.out.println("opened " + device.info().id());
        Kernel kernel =
            device.compile(Source.of("kernel void f(int n) { printf(\"n=%d\\n\", n); }")).kernel();
        kernel.launch(Range.of(1), 6);
      } catch (DeviceException missing) {
        System.out.println(missing.getMessage());
      }
    }
  }

  /** Runs out of memory for a buffer and for a variable, and goes on. */
  static final class Hungry {
    private Hungry() {}

    public static void main(String[] arguments) {
      String text =
          "kernel void f(global int *x) { int big[1 << 22]; big[*x] = 7; *x = big[x[1]]; }";
      try (var first = Device.open("cpu");
          var second = Device.open("cpu")) {
        Buffer x = first.buffer(Scalar.INT, 2);
        Buffer most = first.buffer(Scalar.CHAR, 20 << 20);
        attempt(() -> second.buffer(Scalar.CHAR, 20 << 20));
        attempt(() -> first.compile(Source.of(text)).kernel().launch(Range.of(1), x).await());
        attempt(first::finish);
        most.close();
        for (int i = 0; i < 3; i++) {
          x.fill(0);
          first.compile(Source.of(text)).kernel().launch(Range.of(1), x).await();
        }
        System.out.println("gave " + x.toIntArray()[0] + " of " + first.info().memoryBytes());
      }
    }

    private static void attempt(Runnable action) {
      try {
        action.run();
      } catch (DeviceException refused) {
        System.out.println(refused.getMessage());
      }
    }
  }

  private ProcessBuilder java(String flag, Class<?> main, String... arguments) {
    var command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:ErrorFile=" + folder.resolve("crash.log"),
                flag,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(arguments));
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    // The JVM's copy, since the Khronos loader cuts OCL_ICD_FILENAMES short in the real one.
    builder.environment().putAll(System.getenv());
    return builder;
  }

  private String standard(String flag, Map<String, String> environment) throws IOException {
    ProcessBuilder builder = java(flag, Standard.class);
    builder.environment().putAll(environment);
    return new String(builder.start().getInputStream().readAllBytes(), UTF_8);
  }

  @ParameterizedTest
  @MethodSource(TestDevices.DRIVERS)
  @EnabledOnOs(OS.LINUX)
  void theJvmKeepsItsSignals(Target target) throws IOException, InterruptedException {
    ProcessBuilder builder = java(NATIVE_ACCESS, Signals.class, target.shared().info().id());
    // A shell starts background jobs with SIGINT ignored, and children inherit that.
    builder.command().addAll(0, List.of("env", "--default-signal=INT"));
    Process child = builder.start();
    try (var output = child.inputReader(UTF_8)) {
      assertThat(output.lines().takeWhile(line -> !line.equals("ready")))
          .containsSubsequence("division threw", "null threw");
      new ProcessBuilder("sh", "-c", "kill -INT " + child.pid()).start().waitFor();
      assertThat(output.lines()).contains("hook ran");
      assertThat(child.waitFor()).isEqualTo(130);
    } finally {
      child.destroyForcibly();
    }
  }

  @Test
  void devicesAndTheirPrivateMemoryShareOneBudget() throws IOException {
    ProcessBuilder builder = java(NATIVE_ACCESS, Hungry.class);
    builder.environment().put("CLOVE_MEMORY", "30M");
    assertThat(new String(builder.start().getInputStream().readAllBytes(), UTF_8))
        .containsSubsequence(
            "cannot allocate 20971520 bytes, with",
            "cannot allocate 16777216 bytes for 'big'",
            "gave 7 of 31457280");
  }

  @Test
  void autoFallsBackWithoutALoader() throws IOException {
    assertThat(
            standard(
                NATIVE_ACCESS, Map.of("CLOVE_DEVICE", "", "CLOVE_OPENCL_LIBRARY", "absent.so")))
        .contains("opened cpu", "n=6");
  }

  @Test
  void aJvmWithoutC2IsWarnedOf() throws IOException {
    assertThat(standard("--add-modules=jdk.incubator.vector", Map.of("CLOVE_DEVICE", "cpu")))
        .contains("slower: the JVM was started with -XX:TieredStopAtLevel=1", "n=6");
  }

  @Test
  void aMissingGpuSaysWhy() throws IOException {
    assertThat(
            standard(
                NATIVE_ACCESS, Map.of("CLOVE_DEVICE", "gpu", "CLOVE_OPENCL_LIBRARY", "absent.so")))
        .contains("there is no device 'gpu'", "absent.so could not be loaded");
  }

  @Test
  void autoFallsBackWithoutNativeAccess() throws IOException {
    assertThat(standard("--illegal-native-access=deny", Map.of("CLOVE_DEVICE", "auto")))
        .contains("opened cpu", "n=6");
  }
}
