package dev.clove.compiler;

import static dev.clove.compiler.Compiling.compile;
import static dev.clove.compiler.Compiling.print;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shape of the IR. What it computes is tested where there are devices. */
class LoweringTest {
  /** The regions and jumps of a kernel with that body, without its instructions. */
  private static String outline(String body) {
    return print("kernel void k(int n) {" + body + "}")
        .lines()
        .skip(1)
        .map(String::strip)
        .filter(line -> !line.startsWith("%") && !line.startsWith("store"))
        .map(line -> line.replaceAll("if %\\d+", "if"))
        .collect(Collectors.joining(" "));
  }

  private static List<Instruction> instructions(String text) {
    List<Instruction> all = new ArrayList<>();
    compile(text).kernels().getLast().entry().forEachInstruction(all::add);
    return all;
  }

  @Test
  void aSwizzleStoresOnlyItsComponents() {
    assertThat(print("kernel void k(global float3 *p) { p->hi = p[1].yx; }"))
        .isEqualTo(
            """
            function k(%p: pointer) {
              %0: pointer = address_of private @p[8]
              store.private %0, %p
              %1: pointer = address_of private @p[8]
              %2: pointer = load.private %1
              %3: pointer = pointer_add %2, 16
              %4: f32x3 = load.global %3
              %5: f32 = extract.1 %4
              %6: f32 = extract.0 %4
              %7: f32x2 = build %5, %6
              %8: pointer = address_of private @p[8]
              %9: pointer = load.private %8
              %10: pointer = pointer_add %9, 8
              %11: f32 = extract.0 %7
              store.global %10, %11
            }
            """);
  }

  @Test
  void aKernelCopiesItsStructMemberByMember() {
    assertThat(print("struct s { char c; int2 v; }; kernel void k(struct s s) {}"))
        .isEqualTo(
            """
            function k(%s: pointer) {
              %0: pointer = address_of private @s[16]
              %1: i8 = load.constant %s
              store.private %0, %1
              %2: pointer = pointer_add %0, 8
              %3: pointer = pointer_add %s, 8
              %4: i32x2 = load.constant %3
              store.private %2, %4
            }
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          while (n) n--;                     | block break { loop loop { if { } else { jump break } jump loop } } }
          do { n--; } while (0);             | }
          if (n) goto out; n++; out: ;       | block out { if { jump out } } }
          top: if (--n) goto top;            | block done { loop top { if { jump top } jump done } } }
          switch (n) { case 1: break; case 2: n++; } | block break { if { jump break } if { jump break } } }
          """)
  void jumpsBecomePlainRegions(String body, String expected) {
    assertThat(outline(body)).isEqualTo(expected);
  }

  @Test
  void onlyAJumpIntoALoopNeedsADispatch() {
    assertThat(outline("if (n) goto in; top: n++; in: if (n) goto top;"))
        .isEqualTo(
            "block top(%entry: i32) { if { jump top(1) } jump top(0) }"
                + " block done { loop top.1(%entry.1: i32 = %entry) {"
                + " block in { if { jump in } } if { jump top.1(0) } jump done } } }");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c = a * b + c;                                          | 1
          c = c - (a * b);                                        | 1
          c -= a * b;                                             | 1
          c = a * b + b * c + c * a;                              | 2
          a *= b; c += a;                                         | 0
          c = a * b + 1.0;                                        | 0
          { _Pragma("OPENCL FP_CONTRACT OFF") c += a * b; }       | 0
          { _Pragma("OPENCL FP_CONTRACT OFF") } c += a * b;       | 1
          """)
  void productsFuseWithinOneExpression(String body, int count) {
    assertThat(instructions("kernel void k(float a, float b, float c) {" + body + "}"))
        .filteredOn(instruction -> instruction.op() == Op.Arithmetic.MULADD)
        .hasSize(count);
  }

  @Test
  void unrollHintsReachTheirLoops() {
    String text =
        """
        #define N 2
        kernel void k(int n) {
        #pragma unroll (N * 3)
          while (n--) __attribute__((opencl_unroll_hint(4))) while (n--) {}
        }
        """;
    assertThat(print(text)).containsSubsequence("unroll 6", "unroll 4");
  }

  @Test
  void aTableThatNeverChangesIsNoPrivateCopy() {
    String kernel = "kernel void k(global int *p) { int table[] = {1, 2}; %s *p = table[*p]; }";
    assertThat(print(kernel.formatted(""))).contains("constant @table");
    assertThat(print(kernel.formatted("table[1]++;"))).contains("private @table");
    assertThat(print(kernel.formatted("int *alias = table;"))).contains("private @table");
  }

  @Test
  void accessesPromiseOnlyTheAlignmentThatTheyHave() {
    String text =
        """
        struct __attribute__((packed)) s { char c; int i[2]; };
        kernel void k(global struct s *s, global float4 *v, int n) { v[n] = s->i[n]; v->z = v->y; }
        """;
    assertThat(instructions(text).stream().map(Instruction::op).map(Op::toString))
        .filteredOn(op -> op.contains("GLOBAL"))
        .containsExactly(
            "Load[space=GLOBAL, alignment=1]",
            "Store[space=GLOBAL, alignment=16]",
            "Load[space=GLOBAL, alignment=4]",
            "Store[space=GLOBAL, alignment=4]");
  }

  @Test
  void theLibraryHasNoPositionsButItsCallsDo() {
    Instruction call = instructions("kernel void k(global int *p) {\n  vload4(1, p);\n}").getLast();
    assertThat(call.position()).hasToString("test.cl:2:3");
    List<Position> inside = new ArrayList<>();
    ((Op.Call) call.op()).callee().forEachInstruction(step -> inside.add(step.position()));
    assertThat(inside).containsOnly(Position.NONE);
  }

  @Test
  void printfGetsAFormatAndOperandsThatAgree() {
    String text =
        """
        kernel void k(int2 v, char c, float f, ulong n) {
          printf("%5s|%-3.1s|%v2d %hhx %lf %zu %d\\n", "a%", "bc", v, c, f, n, n);
        }
        """;
    Instruction print = instructions(text).getLast();
    assertThat(print.op()).isEqualTo(new Op.Print("   a%%|b  |%v2hld %hhx %f %lu %d\n"));
    assertThat(print.operands().stream().map(operand -> operand.type().toString()))
        .containsExactly("i32x2", "i32", "f64", "i64", "i32");
  }
}
