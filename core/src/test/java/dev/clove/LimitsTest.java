package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.clove.TestDevices.Target;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Just inside each limit a kernel runs, and past it the limit is named, from a small stack. */
class LimitsTest {
  private static final Executor SMALL_STACK =
      task -> new Thread(null, task, "small", 192 << 10).start();

  /** A pattern over and over, with its number for {@code #} and the next for {@code @}. */
  private static String numbered(int count, String pattern) {
    return IntStream.range(0, count)
        .mapToObj(i -> pattern.replace("#", "" + i).replace("@", "" + (i + 1)))
        .collect(Collectors.joining());
  }

  /** It starts with {@code n} at 1, and leaves its last value as the result. */
  private static String kernel(String body) {
    return "kernel void k(global int *p) { int i = get_global_id(0), n = p[i]; "
        + body
        + " p[i] = n; }";
  }

  private static String calls(int depth, String body) {
    return "int f0(int x) { return x; }"
        + numbered(depth, "int f@(int x) { " + body + " }")
        + kernel("n = f" + depth + "(n);");
  }

  private static String types(int depth, String members) {
    return "typedef int t0;"
        + numbered(depth, "typedef struct { t# " + members + "; } t@;")
        + "kernel void k(global t%d *p) { ((global int *) p)[get_global_id(0)]++; }"
            .formatted(depth);
  }

  private static String macros(int depth) {
    return "#define F(x) x\n"
        + kernel("n += " + "F(".repeat(depth) + "1" + ")".repeat(depth) + ";");
  }

  private static String printing(int values) {
    return kernel("if (!n) printf(\"" + "%d".repeat(values) + "\"" + ", n".repeat(values) + ");");
  }

  private static int run(Target target, Source source, Executor thread) {
    Device device = target.shared();
    return CompletableFuture.supplyAsync(
            () -> {
              Kernel kernel = device.compile(source).kernel();
              try (CommandQueue queue = device.newQueue();
                  Buffer data = device.buffer(Scalar.INT, 8)) {
                queue.fill(data, 1);
                queue.launch(kernel, Range.of(8).withLocal(8), data.as(DataType.Opaque.VOID));
                queue.finish();
                return data.toIntArray()[7];
              }
            },
            thread)
        .join();
  }

  static Stream<Arguments> inside() {
    return Stream.of(
        argumentSet("blocks", kernel("{".repeat(250) + "n++;" + "}".repeat(250)), 2),
        argumentSet("macro calls", macros(255), 2),
        argumentSet("calls", calls(255, "return f#(x) + 1;"), 256),
        argumentSet("types", types(63, "a"), 2),
        argumentSet("members", types(15, "a, b"), 2),
        argumentSet("printf", printing(256), 1),
        argumentSet(
            "local", kernel("local int a[1 << 20]; a[i + n] = 5; n = a[p[i] / 9 + n + i];"), 5));
  }

  @ParameterizedTest
  @MethodSource("inside")
  void runsJustInside(String text, int result) {
    assertThat(run(Target.CPU_VECTOR, Source.of(text), SMALL_STACK)).isEqualTo(result);
    assertThat(run(Target.CPU_TIERED, Source.of(text), Thread::startVirtualThread))
        .isEqualTo(result);
  }

  @ParameterizedTest
  @MethodSource("inside")
  void runsJustInsideOnCheck(String text, int result) {
    assertThat(run(Target.CHECK, Source.of(text), SMALL_STACK)).isEqualTo(result);
  }

  @Test
  void checkStopsInCallsThatItDoesNotInline() {
    try (Device device = Target.CHECK.open()) {
      Kernel kernel = device.compile(Source.of(calls(60, "return f#(f#(x));"))).kernel();
      Event event = kernel.launch(Range.of(1), device.buffer(Scalar.INT, 1));
      assertThat(event.await(Duration.ofMillis(100))).isFalse();
      event.cancel();
      assertThatThrownBy(() -> event.await(Duration.ofMinutes(1)))
          .isInstanceOf(CancelledException.class);
    }
  }

  static Stream<Arguments> largeAndInside() {
    return Stream.of(
        argumentSet("characters", " ".repeat((1 << 25) - 200) + kernel(""), 1),
        argumentSet("tokens", kernel(";".repeat((1 << 21) - 100)), 1),
        argumentSet(
            "loops", kernel(numbered(250, "for (int j# = 0; j# < p[i]; j#++) ") + "n++;"), 2),
        argumentSet("terms", kernel("n = " + "(n & 3) + ".repeat(49_000) + "0;"), 49_000),
        argumentSet(
            "falling cases",
            kernel("switch (n) {" + numbered(500, "case #: n += p[i];") + "}"),
            500),
        argumentSet(
            "inlined branches",
            calls(255, "if (x > -#) { if (x < 9999) x = f#(x + 1); } return x;"),
            256),
        argumentSet("private", kernel("int a[1 << 23]; a[n] = 5; n = a[n + p[0] / 9];"), 5));
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("largeAndInside")
  void largeKernelsRunJustInside(String text, int result) {
    assertThat(run(Target.CPU_VECTOR, Source.of(text), SMALL_STACK)).isEqualTo(result);
  }

  static Stream<Arguments> outside() {
    String doubling = "#define M0 n\n" + numbered(40, "%:define M@ M# + M#\n");
    return Stream.of(
        argumentSet("characters", " ".repeat((1 << 25) + 1), "limit of 33554432"),
        argumentSet("tokens", ";".repeat((1 << 21) + 9), "limit of 2097152"),
        argumentSet("doubling macros", doubling + kernel("n = M40;"), "limit of"),
        argumentSet("pasting", "#define P a" + " ## a".repeat(9000) + "\nP", "limit of 16777216"),
        argumentSet("macro calls", macros(300), "limit of 256"),
        argumentSet("conditions", "#if " + "(".repeat(600), "limit of 512"),
        argumentSet("blocks", kernel("{".repeat(300)), "maximum of 256"),
        argumentSet("calls", calls(5000, "return f#(x);"), "limit of 256"),
        argumentSet("recursion", calls(1, "return f@(x);"), "recursion is not allowed"),
        argumentSet("inlining", calls(40, "return f#(f#(x * x + 1));"), "limit of 500000"),
        argumentSet(
            "inlined depth",
            calls(40, "while (x % 7)".repeat(50) + "x = f#(x); return x;"),
            "limit of 2048"),
        argumentSet("types", types(65, "a"), "limit of 64"),
        argumentSet("members", types(40, "a, b"), "limit of 65536"),
        argumentSet("printf", printing(257), "limit of 256"),
        argumentSet("local", kernel("local int a[1 << 21]; a[i + n] = 5; n = a[p[0]];"), "4194304"),
        argumentSet("private", kernel("int a[1 << 27]; a[n] = 5; n = a[p[0]];"), "268435456"),
        argumentSet(
            "constant", "constant char a[1L << 46] = {1};" + kernel("n = a[n];"), "out of memory"));
  }

  @ParameterizedTest
  @MethodSource("outside")
  @Tag("slow")
  void namesTheLimit(String text, String limit) {
    assertThatThrownBy(() -> run(Target.CPU_VECTOR, Source.of(text), SMALL_STACK))
        .cause()
        .isInstanceOf(CloveException.class)
        .hasMessageContaining(limit);
  }

  @Test
  void filesHaveLimits(@TempDir Path folder) throws IOException {
    Path self = Files.writeString(folder.resolve("self.cl"), "#include \"self.cl\"\n");
    assertThatThrownBy(() -> run(Target.CPU_VECTOR, Source.file(self), SMALL_STACK))
        .hasMessageContaining("limit of 200");
    Path huge = folder.resolve("huge.cl");
    try (var sparse = new RandomAccessFile(huge.toFile(), "rw")) {
      sparse.setLength(3L << 30);
    }
    assertThatThrownBy(() -> Source.file(huge)).hasMessageContaining("limit of 33554432");
  }
}
