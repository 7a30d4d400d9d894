package dev.clove;

import static dev.clove.BuildOption.define;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.clove.TestDevices.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(TestDevices.ALL)
class BuildTest {
  private static final String STORE = "kernel void f(global int *out) { *out = VALUE; }";

  private final Target target;
  private Device device;

  BuildTest(Target target) {
    this.target = target;
  }

  @BeforeEach
  void open() {
    device = target.shared();
  }

  private int stored(Source source, BuildOption... options) {
    try (var out = device.buffer(Scalar.INT, 1)) {
      device.compile(source, options).kernel().launch(Range.of(1), out);
      return out.toIntArray()[0];
    }
  }

  @Test
  void includesFromTheClassPath() {
    try (var x = device.buffer(new float[] {1, 2, 3});
        var y = device.buffer(Scalar.FLOAT, 3)) {
      Program program =
          device.compile(Source.resource(BuildTest.class, "kernels/scale.cl"), define("N", 3));
      program.kernel("scale").launch(Range.of(3), x, y, 2f);
      assertThat(y.toFloatArray()).containsExactly(10, 20, 30);
    }
  }

  @Test
  void includesAResourceThatAMacroNames() {
    Source source = Source.of("#include HEADER\n" + STORE).withIncludesFrom(BuildTest.class);
    assertThat(stored(source, define("HEADER", "\"kernels/base.h\""), define("VALUE", "FACTOR")))
        .isEqualTo(5);
  }

  @Test
  void includesFilesAsPeopleSaveThem(@TempDir Path root) throws IOException {
    Path folder = Files.createDirectory(root.resolve("with spaces"));
    Files.writeString(folder.resolve("far.h"), "\uFEFF#define FAR \\\r\n 30 // no last newline");
    Files.writeString(root.resolve("near.h"), "#define VALUE (FAR + 4)\n");
    Path main = root.resolve("main.cl");
    Files.writeString(
        main,
        "\uFEFF# include <far.h> /* two\r\nlines */\r\n#if 0\r\n#include \"absent.h\"\r\n#endif\r\n"
            + "#include \"near.h\"\r\n"
            + STORE);
    assertThat(stored(Source.file(main), BuildOption.include(folder))).isEqualTo(34);
  }

  @Test
  void buildsSourceAsPeopleSaveIt(@TempDir Path folder) throws IOException {
    String clean = "// größe µ\n#define VALUE \\\n 6 /* é */\n" + STORE + " // ÿ\n";
    for (byte[] saved :
        List.of(
            ("\uFEFF" + clean).getBytes(UTF_8),
            clean.replace("\n", "\r\n").getBytes(UTF_8),
            clean.getBytes(ISO_8859_1),
            clean.strip().getBytes(UTF_8))) {
      assertThat(stored(Source.file(Files.write(folder.resolve("a.cl"), saved)))).isEqualTo(6);
    }
  }

  @Test
  void readsAHeaderThatHoldsTheSource(@TempDir Path folder) throws IOException {
    Path header = folder.resolve("store.cl.h");
    Files.writeString(header, Source.of(STORE).toHeader("store_source"));
    assertThat(stored(Source.file(header), define("VALUE", -7))).isEqualTo(-7);
  }

  @Test
  void takesDefinesWithSpacesAndOptionsAsText() {
    assertThat(
            stored(
                Source.of(STORE),
                define("TWICE(x)", "(2 * (x))"),
                define("HALF", 0.5f),
                BuildOption.parse("-D ONE -D 'VALUE=TWICE(ONE + HALF)' -cl-mad-enable")))
        .isEqualTo(3);
  }

  @Test
  void refusesAnUnknownOption() {
    assertThatExceptionOfType(RuntimeException.class)
        .isThrownBy(() -> stored(Source.of(STORE), define("VALUE"), BuildOption.parse("-cl-haste")))
        .isInstanceOfAny(IllegalArgumentException.class, BuildException.class)
        .withMessageContaining("-cl-haste");
  }

  @Test
  void pointsAtAnErrorBehindIncludes() {
    String text =
        """
        #include "kernels/base.h"
        #ifdef ABSENT
        #include "kernels/scale.cl"
        #endif
        kernel void f(global int *out) { *out = missing; }
        """;
    Source source = Source.of("wrong.cl", text).withIncludesFrom(BuildTest.class);
    assertThatExceptionOfType(BuildException.class)
        .isThrownBy(() -> device.compile(source, define("N", 1)))
        .withMessageContainingAll("wrong.cl:5:41: error: ", "'missing'", "*out = missing; }", "^")
        .satisfies(failure -> assertThat(failure.diagnostics().getFirst().line()).isEqualTo(5));
  }

  @Test
  void keepsWarnings() {
    Program program = device.compile(Source.of("#warning careful\nkernel void f(int n) {}"));
    assertThat(program.warnings())
        .anySatisfy(
            warning -> {
              assertThat(warning.severity()).isEqualTo(Diagnostic.Severity.WARNING);
              assertThat(warning.message()).contains("careful");
            });
  }

  @Test
  void listsKernelsInOrder() {
    Program program =
        device.compile(Source.of("two.cl", "kernel void z(int n) {}\nkernel void a(int n) {}"));
    assertThat(program.kernelNames()).containsExactly("z", "a");
    assertThat(program.kernel("a")).isSameAs(program.kernel("a")).hasToString("a(int n)");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> program.kernel("b"))
        .withMessage("two.cl has no kernel 'b'; it has z, a");
    assertThatIllegalArgumentException().isThrownBy(program::kernel).withMessageEndingWith("z, a");
    assertThat(device.compile(Source.of("int f(void) { return 1; }")).kernelNames()).isEmpty();
  }

  @Test
  void asksTheDriverAboutSourceThatOnlyItCanRead() {
    assumeTrue(device.info().usesDriver(), "cpu has no other compiler to ask");
    String text =
        """
        typedef int number;
        kernel void f(global int *out, uint2 pair, number n) {
          __asm__("");
          *out = pair.y + n + __builtin_ctz(8);
        }
        """;
    Kernel kernel = device.compile(Source.of(text)).kernel();
    Buffer out = device.buffer(Scalar.INT, 1);
    kernel.launch(Range.of(1), out, new int[] {0, 20}, 100);
    assertThat(out.toIntArray()).containsExactly(123);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> kernel.launch(Range.of(1), out, 20, 100))
        .withMessageContaining("parameter 'pair' (uint2)");
  }
}
