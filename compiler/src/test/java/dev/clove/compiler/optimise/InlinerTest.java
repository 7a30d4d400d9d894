package dev.clove.compiler.optimise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class InlinerTest {
  @Test
  void eachCopyHasItsOwnVariables() {
    Function kernel =
        Kernels.optimised(
            """
            int pick(int i) { int a[2] = {i, 7}; return a[i]; }
            kernel void k(global int *p, int n) { *p = pick(n) + pick(n + 1); }
            """);
    assertThat(Kernels.instructions(kernel, Op.Call.class)).isEmpty();
    assertThat(Kernels.instructions(kernel, Op.AddressOf.class))
        .extracting(Instruction::op)
        .hasSize(2)
        .doesNotHaveDuplicates();
  }

  @Test
  void codeWithoutAPositionTakesTheCalls() {
    Position own = new Position("a.cl", 1, 1, "");
    Position call = new Position("a.cl", 9, 1, "");
    Function library = function(List.of(barrier(Position.NONE), barrier(own)));
    Function wrapper = function(List.of(call(library, Position.NONE)));
    Function result = Optimiser.optimise(function(List.of(call(wrapper, call))));
    assertThat(Kernels.all(result, Instruction.class))
        .extracting(Instruction::position)
        .containsExactly(call, own);
  }

  @Test
  void exponentialGrowthIsRefusedWithTheLimit() {
    Position position = new Position("a.cl", 3, 5, "");
    Function function = function(List.of(barrier(position)));
    for (int level = 0; level < 8; level++) {
      List<Statement> calls = new ArrayList<>();
      for (int i = 0; i < 80; i++) {
        calls.add(call(function, position));
      }
      function = function(calls);
    }
    Function entry = function;
    assertThatThrownBy(() -> Optimiser.optimise(entry))
        .isInstanceOf(CompileException.class)
        .hasMessage(
            "a.cl:3:5: error: 'f' is too large: with its calls inlined it exceeds the limit of 500000 operations");
  }

  private static Function function(List<Statement> body) {
    return new Function("f", List.of(), new Label("exit"), body);
  }

  private static Instruction barrier(Position position) {
    return new Instruction(Op.Synchronise.BARRIER, Type.VOID, List.of(Constant.i32(1)), position);
  }

  private static Instruction call(Function callee, Position position) {
    return new Instruction(new Op.Call(callee), Type.VOID, List.of(), position);
  }
}
