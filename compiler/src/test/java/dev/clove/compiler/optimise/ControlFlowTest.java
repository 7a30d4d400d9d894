package dev.clove.compiler.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlFlowTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      textBlock =
          """
          int x = 1; if (n > 3) x = n * 2; else if (n < 0) x = -n; *p = x; → store
          if (n > 0 && n * n < 50) *p = 1; → if {store}
          *p = n ? 100 / n : 0; → block {if {divide jump} jump} store
          *p = n ? *q : 0; → block {if {load jump} jump} store
          if (n && q[0] && q[1]) *p = 1; → if {load if {load if {store}}}
          int x = 100 / n; if (*q) *p = x; → load if {divide store}
          do { *p = 1; if (n) break; *q = 2; } while (0); → store if {store}
          while (n && *q) *p = n--; → block {loop {if {jump} load if {jump} store jump}}
          for (int i = 0; i < n; i++) { if (q[i]) continue; p[i] = 1; } → block {loop {if {jump} load if {store} jump}}
          for (int i = 0; i < n; i++) p[i] = 100 / n; → divide block {loop {if {jump} store jump}}
          for (int i = 0; i < n; i++) if (i & 4) p[i] = 100 / n; → block {loop {if {jump} if {divide store} jump}}
          for (int i = 0; i < 3; i++) p[i] = 0; → store store store
          for (int i = 0; i < 100; i++) p[i] = 0; → block {loop {if {jump} store jump}}
          """)
  void comesOutAs(String body, String expected) {
    assertThat(Kernels.outline(Kernels.kernel(body))).isEqualTo(expected);
  }

  @Test
  void aLongPolynomialStaysBehindItsTest() {
    String slow = "x = x * x + 1;".repeat(12);
    Function kernel = Kernels.kernel("float x = n; if (x > 1e6f) {" + slow + "} *p = x;");
    assertThat(Kernels.outline(kernel)).isEqualTo("block {if {jump} jump} store");
  }

  @Test
  void aLongConjunctionBecomesARowOfGuards() {
    StringBuilder condition = new StringBuilder("n");
    for (int i = 0; i < 40; i++) {
      condition.append(" && q[").append(i).append(']');
    }
    assertThat(Kernels.outline(Kernels.kernel("if (" + condition + ") *p = 1;")))
        .isEqualTo("block {if {jump} " + "load if {jump} ".repeat(40) + "store}");
  }

  @Test
  void aLoopKeepsOnlyTheParametersThatChangeAndMatter() {
    Function kernel =
        Kernels.kernel(
            "int same = n, idle = 0, i = 0; for (; i < n; i++) { same = n; idle++; p[i] = same; }");
    assertThat(Kernels.all(kernel, Loop.class).getFirst().head().parameters())
        .extracting(Parameter::name)
        .containsExactly("i");
  }

  @Test
  void unrollsWhatTheSourceAsksForWithinABudget() {
    String loop = "\n#pragma unroll %s\nfor (int i = 0; i < %d; i++) { p[i] = q[i]; %s }";
    assertThat(loops(loop.formatted("", 40, ""))).isZero();
    assertThat(loops(loop.formatted("", 1000, ""))).isOne();
    assertThat(loops(loop.formatted("1", 2, ""))).isOne();
    assertThat(loops(loop.formatted("", 40, "barrier(1);"))).isOne();
  }

  @Test
  void unrollsLargeLoopsOnlyIfAnArrayIsThenPromoted() {
    String body =
        """
        int a[6][6], sum = 0;
        for (int i = 0; i < 6; i++) for (int j = 0; j < 6; j++) a[i][j] = q[i * 6 + j];
        for (int i = 0; i < 6; i++) for (int j = 0; j < i && j < n; j++) sum += a[i][j] * a[j][i];
        *p = sum + a[0][%s];
        """;
    Function promoted = Kernels.kernel(body.formatted("1"));
    assertThat(Kernels.all(promoted, Loop.class)).isEmpty();
    assertThat(Kernels.instructions(promoted, Op.AddressOf.class)).isEmpty();
    // Only the first inner loop, which is short, goes for its own sake.
    assertThat(loops(body.formatted("n"))).isEqualTo(2);
  }

  @Test
  void unrollsALoopOfFewTripsAtALargerSize() {
    String loop = "for (int i = 0; i < %d; i++) p[i * n] += q[i] * q[i + n];";
    assertThat(loops(loop.formatted(16))).isZero();
    assertThat(loops(loop.formatted(17))).isOne();
  }

  @Test
  void thousandsOfVariablesBranchesAndStepsNeedNoDeepStack() {
    StringBuilder body = new StringBuilder("long x = n;");
    for (int i = 0; i < 1500; i++) {
      body.append(
          "int v%1$d = q[%1$d]; if (v%1$d == n) return; x = x * 3 + (x ^ v%1$d);".formatted(i));
    }
    Function kernel = Kernels.kernel(body + "*p = x;");
    assertThat(Kernels.outline(kernel)).isEqualTo("load if {jump} ".repeat(1500) + "store");
    assertThat(Kernels.all(kernel, Instruction.class))
        .noneMatch(step -> step.type().equals(Type.I64));
  }

  private static int loops(String body) {
    return Kernels.all(Kernels.kernel(body), Loop.class).size();
  }
}
