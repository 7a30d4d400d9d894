package dev.clove;

import static dev.clove.BuildOption.define;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.TestDevices.Target;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Separate compilation, and the rest that a host API asks of a program. */
class LinkTest {
  @AutoClose private static final Device DEVICE = Device.open("cpu");

  private static Program link(String... texts) {
    return DEVICE.link(Stream.of(texts).map(text -> TranslationUnit.of(Source.of(text))).toList());
  }

  private static int result(Program program) {
    try (Buffer out = program.kernel("k").device().buffer(Scalar.INT, 1)) {
      program.kernel("k").launch(Range.of(1), out);
      return out.toIntArray()[0];
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          static int s() { return 2; } int f(); | s() + f() | static int s() { return 40; } int f() { return s(); }
          inline int s() { return 21; } int f(); | s() + f() | inline int s() { return 21; } int f() { return s(); }
          extern constant int t[]; | t[0] + t[2] | constant int t[] = {40, 0, 2};
          extern constant int n; constant int *f(); | n * (f() == &n) | constant int n = 42; constant int *f() { return &n; }
          static constant int n = 2; int f(); | n + f() | static constant int n = 40; int f() { return n; }
          typedef struct { int a, b; } P; P f(P); | f((P){2, 40}).a | typedef struct { int a, b; } P; P f(P p) { p.a += p.b; return p; }
          __attribute__((overloadable)) int f(float); | f(1) | __attribute__((overloadable)) int f(int a) { return 0; } __attribute__((overloadable)) int f(float a) { return 42; }
          kernel void f(global int *); | (f(x), *x) | kernel void f(global int *x) { *x = abs(-42); }
          """)
  void unitsShareWhatIsExternal(String declarations, String value, String other) {
    String user = declarations + " kernel void k(global int *x) { *x = " + value + "; }";
    assertThat(result(link(user, other))).isEqualTo(42);
    assertThat(result(link(other, user))).isEqualTo(42);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int f(); | static int f() { return 1; } | function 'f' is declared but never defined
          static int f(); | int f() { return 1; } | function 'f' is declared but never defined
          int f() { return 1; } | int f() { return 1; } | multiple definitions of 'f'
          int f(); | float f() { return 1; } | conflicting types for 'f'
          constant int n = 1; int f() { return n; } | constant int n = 1; | multiple definitions of 'n'
          extern constant int n; int f() { return n; } | constant char n = 1; | conflicting types for 'n'
          struct S { int a; }; struct S g(); int f() { return g().a; } | struct S { float a; }; struct S g() { return (struct S){1}; } | conflicting types for 'g'
          int g(); int f() { return g(); } | int f(); int g() { return f(); } | recursion
          """)
  void unitsThatDoNotFitAreRefused(String declarations, String other, String message) {
    assertThatThrownBy(
            () -> link(declarations + " kernel void k(global int *x) { *x = f(); }", other))
        .isInstanceOf(BuildException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aUnitKeepsItsOptionsAndHeaders(@TempDir Path folder) throws IOException {
    Path header = Files.writeString(folder.resolve("n.h"), "#define M (N * 10)");
    TranslationUnit first =
        TranslationUnit.of(
            Source.of("#include <n.h>\nint f() { return M; }"),
            define("N", 4),
            BuildOption.include(folder));
    Files.delete(header);
    Source second =
        Source.of("#include \"a/b.h\"\nkernel void k(global int *x) { *x = f() + N; }")
            .withHeader("a/b.h", "#include \"c.h\"")
            .withHeader("a/c.h", "int f();");
    TranslationUnit user = TranslationUnit.of(second, define("N", 2));
    assertThat(user.check()).isEmpty();
    assertThat(result(DEVICE.link(List.of(user, TranslationUnit.fromBytes(first.toBytes())))))
        .isEqualTo(42);
    assertThatThrownBy(TranslationUnit.of(Source.of("int f() { return g; }"))::check)
        .isInstanceOf(BuildException.class);
  }

  @Test
  void theStoredFormIsFixedAndACutOneIsRefused() {
    byte[] stored =
        HexFormat.of()
            .parseHex(
                "00000001" + "0000000161" + "000000013b" + "00000001000000022d77" + "00000000");
    assertThat(TranslationUnit.of(Source.of("a", ";"), BuildOption.parse("-w")).toBytes())
        .isEqualTo(stored);
    for (int length = 0; length < stored.length; length++) {
      byte[] cut = Arrays.copyOf(stored, length);
      assertThatIllegalArgumentException().isThrownBy(() -> TranslationUnit.fromBytes(cut));
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TranslationUnit.fromBytes(Arrays.copyOf(stored, stored.length + 1)));
    assertThat(TranslationUnit.fromBytes(stored))
        .isEqualTo(TranslationUnit.of(Source.of("a", ";"), BuildOption.parse("-w")))
        .isNotEqualTo(TranslationUnit.of(Source.of("a", ";")));
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU_TIERED", "POCL"})
  void aUnitNeedsNoFileOnAnyDevice(Target target, @TempDir Path folder) throws IOException {
    Path source = Files.createDirectory(folder.resolve("kernels")).resolve("k.cl");
    Files.writeString(source, "#include \"../a.h\"\nkernel void k(global int *x) { *x = N; }");
    Path outer = Files.writeString(folder.resolve("a.h"), "#include \"b.h\"");
    Path inner = Files.writeString(folder.resolve("b.h"), "#define N 42");
    TranslationUnit unit = TranslationUnit.of(Source.file(source));
    Files.delete(outer);
    Files.delete(inner);
    assertThat(result(target.shared().link(List.of(unit)))).isEqualTo(42);
  }

  @Test
  void aUnitSeesNoFileThatCameLater(@TempDir Path folder) throws IOException {
    String text =
        "#if __has_include(<late.h>)\n#error\n#endif\nkernel void k(global int *x) { *x = 42; }";
    TranslationUnit unit = TranslationUnit.of(Source.of(text), BuildOption.include(folder));
    Files.writeString(folder.resolve("late.h"), "");
    assertThat(result(DEVICE.link(List.of(unit)))).isEqualTo(42);
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU_TIERED", "POCL"})
  void headersAreFoundAsFilesAreAndBeforeResources(Target target) {
    Source source =
        Source.of(
                "#include \"./a/b.h\"\n#include \"reduction.cl\"\nkernel void k(global int *x) { *x = C + D + R; }")
            .withIncludesFrom(Reduction.class)
            .withHeader("c.h", "#error not the neighbour")
            .withHeader("a/b.h", "#include \"c.h\"\n#include \"../d.h\"")
            .withHeader("a/c.h", "#define C 30")
            .withHeader("../d.h", "#error one folder too high")
            .withHeader("d.h", "#define D 10")
            .withHeader("d.h", "#error not the first")
            .withHeader("reduction.cl", "#define R 2");
    assertThat(result(target.shared().compile(source))).isEqualTo(42);
  }

  @ParameterizedTest
  @EnumSource(names = {"CPU_TIERED", "POCL"})
  void aKernelTellsHowItIsWritten(Target target) {
    String text =
        """
             typedef float real;
             kernel __attribute__((work_group_size_hint(2 * 4, 1, 1), vec_type_hint(int2)))
             void k(global real *restrict a, volatile local unsigned *b, write_only image2d_t c) {
               local float4 tile[3];
             }
             """;
    var written = target.shared().compile(Source.of(text)).kernel().declaration().orElseThrow();
    assertThat(written.attributes())
        .containsExactly("work_group_size_hint(8,1,1)", "vec_type_hint(int2)");
    assertThat(written.localBytes()).isEqualTo(48);
    assertThat(Stream.of(0, 1, 2).map(written::typeName))
        .containsExactly("real*", "uint*", "image2d_t");
    assertThat(Stream.of(0, 1, 2).map(written::isRestrict)).containsExactly(true, false, false);
    assertThat(Stream.of(0, 1, 2).map(written::isVolatile)).containsExactly(false, true, false);
  }

  @Test
  void aWrongAttributeIsReportedOnce() {
    assertThatThrownBy(
            () -> link("kernel __attribute__((reqd_work_group_size(1.5, 1, 1))) void k() {}"))
        .isInstanceOfSatisfying(
            BuildException.class, refused -> assertThat(refused.diagnostics()).hasSize(1));
  }

  @Test
  void anImageCanWrapTheCallersMemory() {
    Kernel kernel =
        link("kernel void k(write_only image2d_t a) { write_imagei(a, (int2)(0, 1), 7); }")
            .kernel();
    var format = new ImageFormat(ImageFormat.Order.R, ImageFormat.Type.SIGNED_INT32);
    MemorySegment pixels = Arena.ofAuto().allocate(16);
    Image image = DEVICE.wrap(format, ImageShape.of(2, 2), pixels);
    kernel.launch(Range.of(1), image);
    image.close();
    assertThatThrownBy(() -> image.write(pixels)).hasMessage("the image is closed");
    assertThat(pixels.toArray(ValueLayout.JAVA_INT)).containsExactly(0, 0, 7, 0);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DEVICE.wrap(format, ImageShape.of(5), pixels));
  }
}
