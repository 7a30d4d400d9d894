package dev.clove.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.source.CompileException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What is only long compiles to shallow IR, and what is deep meets a named limit. */
class LimitsTest {
  private static final int LENGTH = 5000;

  private static String numbered(String pattern) {
    return IntStream.range(0, LENGTH)
        .mapToObj(i -> pattern.replace("#", Integer.toString(i)))
        .collect(Collectors.joining());
  }

  private static Arguments program(String name, String body) {
    return Arguments.argumentSet(name, "kernel void k(global int *p, int n) {" + body + "}");
  }

  static Stream<Arguments> longPrograms() {
    return Stream.of(
        program("sum", "*p = " + "n + ".repeat(40_000) + "n;"),
        program("and", "*p = " + numbered("p[#] && ") + "n;"),
        program("choices", "*p = " + numbered("n == # ? p[#] : ") + "0;"),
        program("assignments", numbered("p[#] = ") + "0;"),
        program("else if", numbered("if (n == #) p[#]++; else ") + "*p = 0;"),
        program("cases", "switch (n) {" + numbered("case #: p[#]++; break;") + "}"),
        program("shared case", "switch (n) { case -1: n++;" + numbered("case #:") + "*p = n; }"),
        program("labels", numbered("if (p[#]) goto skip#; p[#]++; skip#: ;")),
        program("loops", numbered("for (int i = 0; i < n; i++) p[#] += i;")));
  }

  @ParameterizedTest
  @MethodSource("longPrograms")
  void lengthCostsNoDepth(String text) {
    assertThat(depth(Compiling.compile(text).kernels().getFirst().entry().body())).isLessThan(5);
  }

  static Stream<Arguments> deepPrograms() {
    return Stream.of(
        program("parentheses", "*p = " + "(".repeat(LENGTH) + "n" + ")".repeat(LENGTH) + ";"),
        program("blocks", "{".repeat(LENGTH) + "}".repeat(LENGTH)),
        program("ifs", "if (n) ".repeat(LENGTH) + ";"),
        program("declarator", "int " + "(".repeat(LENGTH) + "x" + ")".repeat(LENGTH) + ";"),
        program("stars", "int " + "*".repeat(LENGTH) + "x;"),
        program("structs", "struct {".repeat(LENGTH)),
        program("initialiser", "int x = " + "{".repeat(LENGTH)),
        program("negations", "*p = " + "!".repeat(60_000) + "n;"),
        program("sum", "*p = " + "n + ".repeat(60_000) + "n;"),
        program("falling cases", "switch (n) {" + numbered("case #: p[#]++;") + "}"));
  }

  @ParameterizedTest
  @MethodSource("deepPrograms")
  void depthHasANamedLimit(String text) {
    assertThatThrownBy(() -> Compiling.compile(text))
        .isInstanceOf(CompileException.class)
        .hasMessageContaining("maximum of");
  }

  private static int depth(List<Statement> body) {
    int deepest = 0;
    for (Statement statement : body) {
      int depth =
          switch (statement) {
            case If branch -> 1 + Math.max(depth(branch.then()), depth(branch.otherwise()));
            case Block block -> 1 + depth(block.body());
            case Loop loop -> 1 + depth(loop.body());
            default -> 0;
          };
      deepest = Math.max(deepest, depth);
    }
    return deepest;
  }
}
