package dev.clove.compiler.preprocess;

import static dev.clove.compiler.preprocess.Preprocessing.assertRefused;
import static dev.clove.compiler.preprocess.Preprocessing.expand;
import static dev.clove.compiler.preprocess.Preprocessing.join;
import static dev.clove.compiler.preprocess.Preprocessing.tokens;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.compiler.preprocess.Includes.Included;
import dev.clove.compiler.preprocess.Token.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectiveTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 + 2 * 3 == 7 && 010 == 8 && 0x1fUL == 31",
        "-1 < 0 && -1 > 0u && (1 ? -1 : 0u) > 0",
        "18446744073709551615 / 2 == 0x7fffffffffffffff && -7 / 2 == -3 && -7 % 2 == -1",
        "1 << 40 > INT_MAX && -8 >> 1u == -4 && ~0u >> 63 == 1",
        "1 || 1 / 0",
        "!(0 && 1 % 0) && (0 ? 1 / 0 : 1)",
        "'\\e' == 27 && '\\x00000000041' == 65 && '\\u00e9' == 0xc3a9 && '\\377\\1' == 0xff01",
        "L'\\377' == 255 && L'\\u20ac' == 0x20ac",
        "'a' == 97 && '\\n' == 10 && '\\377' < 0 && '\\x41' == 65 && '\\'' == 39",
        "!unknown && true && !false",
        "defined M_PI && defined(cl_khr_fp64) && !defined cl_khr_subgroups && defined __LINE__",
        "__has_attribute(__packed__) && !__has_feature(x) && !__has_include(<no/such.h>)",
        "__OPENCL_VERSION__ >= CL_VERSION_1_2 && __OPENCL_VERSION__ < CL_VERSION_2_0",
        "__OPENCL_C_VERSION__ < CL_VERSION_3_0"
      })
  void conditionHolds(String condition) {
    assertThat(expand("#if " + condition + "\nyes\n#else\nno\n#endif")).isEqualTo("yes");
  }

  @Test
  void skippedTextIsNotJudged() {
    String source =
        """
        #if 0
        it's #anything
        #nonsense
        #if 1 / 0
        #else
        a
        #endif
        #elif 1
        b
        #elif (
        #else
        c
        #endif
        """;
    assertThat(expand(source)).isEqualTo("b");
  }

  @Test
  void aFileReadsTheSameHoweverItWasSaved() {
    String clean = "#define A 1 \\\n + 2\nint a = A; // x\nb\n";
    for (String saved :
        List.of(
            "\ufeff" + clean.replace("\n", "\r\n"),
            clean.replace('\n', '\r'),
            clean.replace("\\\n", "\\ \t\n"),
            clean.replace("x", "\ufffd\0\1").strip(),
            clean.replace("int ", "in\\\nt\u00a0").replace("#", "??=") + "\0")) {
      assertThat(expand(saved)).isEqualTo("int a = 1 + 2 ; b");
    }
  }

  @Test
  void lexesTheLongestToken() {
    assertThat(expand("a+++b<<=1.e+3f..x 0x1p-2 .5 ...<::><%%>'\\''\"//\"é\\u00e9$@"))
        .isEqualTo("a ++ + b <<= 1.e+3f..x 0x1p-2 .5 ... [ ] { } '\\'' \"//\" éé$ @");
    assertThat(tokens("")).extracting(Token::kind).containsExactly(Kind.END);
  }

  @Test
  void positionsFollowSplicesCommentsAndLine() {
    assertThat(tokens("a \\\n b /*\n*/ c\n#line 40 \"x.cl\"\nd\n# 7 \"y.cl\" 2\n\n e"))
        .extracting(token -> token.position().toString())
        .startsWith("a.cl:1:1", "a.cl:2:2", "a.cl:3:4", "x.cl:40:1", "y.cl:8:2");
  }

  @Test
  void aPragmaIsOneToken() {
    String source =
        """
        #define N 4
        #define DO(x) _Pragma(#x)
        #pragma OPENCL EXTENSION cl_khr_fp64:enable
        #pragma unroll   N
        DO(unroll N)
        """;
    assertThat(tokens(source))
        .filteredOn(token -> token.kind() == Kind.PRAGMA)
        .extracting(Token::text)
        .containsExactly("OPENCL EXTENSION cl_khr_fp64 : enable", "unroll 4", "unroll 4");
  }

  @Test
  void includesSearchTheOwnFolderThenTheOthers(@TempDir Path root) throws IOException {
    Path library = Files.createDirectory(root.resolve("a library"));
    Files.writeString(root.resolve("x.h"), "#pragma once\nown");
    Files.writeString(library.resolve("x.h"), "library\n#include \"y.h\"");
    Files.write(library.resolve("y.h"), new byte[] {'y', '/', '/', (byte) 0xe9});

    Includes includes = Includes.NONE.or(Includes.files(List.of(library)));
    String source = "#include \"x.h\"\n#include \"./x.h\"\n#define H <x.h>\n#include H\nend";
    assertThat(join(tokens(root.resolve("a.cl").toString(), source, "", includes)))
        .isEqualTo("own library y end");
    assertThat(tokens("a.cl", "#include <y.h>", "", includes).getFirst().position().file())
        .isEqualTo(library.resolve("y.h").toString());
  }

  @Test
  void endlessInclusionMeetsALimit() {
    String source = "#include \"self\"\n#include \"self\"";
    Includes self = (name, _, _) -> Optional.of(new Included(name, source));
    assertThatThrownBy(() -> tokens("self", source, "", self)).hasMessageContaining("limit of 200");
  }

  @Test
  void faultsAreNamed() {
    assertRefused("\n#include \"no.h\"", "a.cl:2:10: error: 'no.h' file not found");
    assertRefused("#include", "expected \"FILENAME\"");
    assertRefused("#error don't  do it", "error: don't  do it");
    assertRefused("#ifdef A", "unterminated #ifdef");
    assertRefused("#endif", "#endif without #if");
    assertRefused("#if 1\n#else\n#elif 1\n#endif", "#elif after #else");
    assertRefused("#if\n#endif", "a.cl:1:4: error: expected a value");
    assertRefused("#if 1.5\n#endif", "'1.5' is not an integer");
    assertRefused("#if 1 / 0\n#endif", "division by zero");
    assertRefused("#if " + "(".repeat(5000) + "\n#endif", "limit of 512");
    assertRefused("#defien A", "invalid preprocessing directive #defien");
    assertRefused("#line x", "#line needs a number");
    assertRefused("a /* b", "a.cl:1:3: error: unterminated /* comment");
    assertRefused("a \"b", "missing terminating \" character");
    assertRefused("_Pragma(1)", "_Pragma takes a string literal");
    assertRefused("i\0n\0t\0", "UTF-16");
  }
}
