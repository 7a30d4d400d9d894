package dev.clove.compiler.preprocess;

import static dev.clove.compiler.preprocess.Preprocessing.assertRefused;
import static dev.clove.compiler.preprocess.Preprocessing.expand;
import static dev.clove.compiler.preprocess.Preprocessing.join;
import static dev.clove.compiler.preprocess.Preprocessing.tokens;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.source.Diagnostic;
import dev.clove.compiler.source.Diagnostics;
import org.junit.jupiter.api.Test;

class MacroTest {
  @Test
  void rescanningNeverReentersAMacro() {
    String macros =
        """
        #define n 7
        #define scale(v) scale(n * (v))
        #define alias scale
        #define cell cell[1]
        #define open alias(-
        #define apply(op) op(pair)
        #define pair 4,5
        #define same(v) v
        """;
    assertThat(expand(macros + "scale(scale(cell))"))
        .isEqualTo(expand("scale(7 * (scale(7 * (cell[1]))))"));
    assertThat(expand(macros + "same(same(alias)(0) + same)(1)"))
        .isEqualTo(expand("scale(7 * (0)) + same(1)"));
    assertThat(expand(macros + "open 9) | apply\n(scale) ^ apply(apply)"))
        .isEqualTo(expand("scale(7 * (-9)) | scale(7 * (4,5)) ^ apply(4,5)"));
    assertThat(expand("#define a(x) x+b\n#define b(x) a(x)\na(1)(2)")).isEqualTo("1 + 2 + b");
  }

  @Test
  void stringifiesAsWritten() {
    String macros = "#define quote(s) #s\n#define show(s) quote(s)\n#define N 4\n#define E\n";
    assertThat(expand(macros + "quote(  f(\"a\\n\",\n  '\"') /* c */ ==N @\\t ) quote()"))
        .isEqualTo("\"f(\\\"a\\\\n\\\", '\\\"') ==N @\\t\" \"\"");
    assertThat(expand(macros + "show(v N.h) show(a E+b) quote(<:)"))
        .isEqualTo("\"v 4.h\" \"a +b\" \"<:\"");
  }

  @Test
  void pastesUnexpandedAndEmptyArguments() {
    String macros = "#define j(a,b,c) [a ## b ## c]\n#define N 4\n#define xN 5\n";
    assertThat(
            expand(macros + "j(1,2,3) j(,2,3) j(1,,3) j(1,2,) j(,,3) j(,,) j(x,N,) j(a b,c d,e)"))
        .isEqualTo(expand("[123] [23] [13] [12] [3] [] [5] [a bc de]"));
    assertThat(expand("#define two # ## #\n#define q(s) #s\n#define r(s) q(s)\nr(a two b)"))
        .isEqualTo("\"a ## b\"");
  }

  @Test
  void takesVariableArguments() {
    String macros =
        """
        #define all(...) #__VA_ARGS__ __VA_ARGS__
        #define say(format, ...) p(format, ## __VA_ARGS__)
        #define named(first, others...) others first
        """;
    assertThat(expand(macros + "all(a,  (b,c)) say(1) say(1, 2, 3) named(1, 2, 3) named(4)"))
        .isEqualTo(expand("\"a, (b,c)\" a,(b,c) p(1) p(1,2,3) 2,3 1 4"));
  }

  @Test
  void directivesMayStandAmongArguments() {
    assertThat(expand("#define id(x) x\nid(\n#if 0\na\n#else\n#pragma unroll\nb\n#endif\n) id"))
        .isEqualTo("unroll b id");
  }

  @Test
  void aBodyTakesThePositionOfItsUse() {
    assertThat(tokens("#define f(x) -x\n\n  f( y)"))
        .extracting(token -> token.position().toString())
        .containsExactly("a.cl:3:3", "a.cl:3:6", "a.cl:3:8");
  }

  @Test
  void predefinedMacrosFollowTheOptions() {
    String source = "__OPENCL_C_VERSION__ __FAST_RELAXED_MATH__ A B(2) C CHAR_BIT CLK_RGBA true";
    String options = "-cl-std=CL1.1 -cl-fast-relaxed-math -DA -D B(x)=x==3 -DC= -UCHAR_BIT";
    assertThat(join(tokens("a.cl", source, options, Includes.NONE)))
        .isEqualTo("110 1 1 2 == 3 CHAR_BIT 0x10B5 true");
    assertThat(expand("__COUNTER__ __COUNTER__\n__LINE__ __FILE__ __FAST_RELAXED_MATH__"))
        .isEqualTo("0 1 2 \"a.cl\" __FAST_RELAXED_MATH__");
    assertThat(expand("__DATE__ __TIME__")).matches("\"\\w{3} [ \\d]\\d \\d{4}\" \"[\\d:]{8}\"");
    assertThat(expand("kernel_exec(4, int)")).contains("( 4 , 1 , 1 )", "vec_type_hint ( int )");
  }

  @Test
  void onlyADifferentRedefinitionWarns() {
    Diagnostics diagnostics = new Diagnostics();
    String source = "#define A 1 + 2\n#define A  1 /**/ + 2\n#define A 1+2";
    Preprocessor.run("a.cl", source, BuildOptions.NONE, Includes.NONE, diagnostics);
    assertThat(diagnostics.all())
        .extracting(Diagnostic::message)
        .containsExactly("'A' macro redefined", "previous definition is here");
  }

  @Test
  void faultsAreNamed() {
    assertRefused("#define f(a,b) a\nf(1)", "a.cl:2:1: error: too few arguments for macro 'f'");
    assertRefused("#define f() a\nf(1)", "too many arguments");
    assertRefused("#define f(a) a\nf(1", "unterminated call");
    assertRefused("#define f(a,a)", "duplicate macro parameter");
    assertRefused("#define f(a", "missing ')'");
    assertRefused("#define f(a) #b", "not followed by a macro parameter");
    assertRefused("#define f a ##", "either end");
    assertRefused("#define f / ## *\nf", "pasting formed '/*'");
    assertRefused("#define 3", "cannot be a macro name");
  }

  @Test
  void runawayExpansionMeetsALimit() {
    assertRefused("#define f(x) x\n" + "f(".repeat(1000) + ")".repeat(1000), "limit of 256");
    String doubling = "#define d(x) x x\n" + "d(".repeat(40) + "a".repeat(100) + ")".repeat(40);
    assertRefused(doubling, "macros expand to more than the limit");
  }
}
