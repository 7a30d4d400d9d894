package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The signed interval and the low zero bits of every integer in a function, in one pass.
 *
 * <p>Facts use the conditions that guard a value's definition, so they hold wherever a work-item
 * computes it, and say nothing of a SIMD lane that is switched off there.
 */
public final class Ranges {

  private final Knowledge known = new Knowledge();
  private final Map<Value, Facts> arriving = new HashMap<>();

  public Ranges(Function function) {
    body(function.body());
  }

  /** What holds of {@code value} wherever it is visible. Of any other type nothing is known. */
  public Facts of(Value value) {
    return known.asDefined(value);
  }

  private void body(List<Statement> body) {
    int mark = known.mark();
    for (Statement statement : body) {
      switch (statement) {
        case Instruction instruction -> instruction(instruction);
        case If branch -> {
          arm(branch.condition(), true, branch.then());
          arm(branch.condition(), false, branch.otherwise());
          known.pass(branch);
        }
        case Block block -> {
          body(block.body());
          for (Parameter parameter : block.end().parameters()) {
            known.define(parameter, arriving.getOrDefault(parameter, of(parameter)));
          }
        }
        case Loop loop -> {
          Inductions.define(loop, known);
          body(loop.body());
        }
        case Jump jump -> {
          for (int i = 0; i < jump.arguments().size(); i++) {
            Facts facts = known.of(jump.arguments().get(i));
            arriving.merge(jump.target().parameters().get(i), facts, Intervals::join);
          }
        }
      }
    }
    known.forget(mark);
  }

  private void instruction(Instruction instruction) {
    Type type = instruction.type();
    if (Intervals.tracks(type)) {
      known.define(
          instruction, Inference.infer(instruction.op(), type, instruction.operands(), known));
    }
  }

  private void arm(Value condition, boolean truth, List<Statement> body) {
    int mark = known.mark();
    known.assume(condition, truth);
    body(body);
    known.forget(mark);
  }
}
