package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Moves pure instructions whose operands do not change out of loops, innermost loops first. */
final class Hoister {
  /** The most that may be taken from under one condition, where it might never have run. */
  private static final int CONDITIONAL_BUDGET = 8;

  private boolean changed;

  private Hoister() {}

  static Function hoist(Function function) {
    Hoister pass = new Hoister();
    List<Statement> body = pass.body(function.body());
    return pass.changed ? Bodies.withBody(function, body) : function;
  }

  private List<Statement> body(List<Statement> body) {
    List<Statement> result = new ArrayList<>();
    for (Statement statement : body) {
      Statement done = Bodies.mapRegions(statement, this::body);
      if (done instanceof Loop loop) {
        Extraction extraction = new Extraction(loop, result);
        done = Bodies.withBody(loop, extraction.remainder(loop.body(), Integer.MAX_VALUE));
      }
      result.add(done);
    }
    return result;
  }

  /** Takes the invariant instructions out of one loop. */
  private final class Extraction {
    private final Set<Value> varying;
    private final List<Statement> before;

    Extraction(Loop loop, List<Statement> before) {
      this.varying = new HashSet<>(loop.head().parameters());
      this.before = before;
    }

    /**
     * What stays of a body, once the invariants that each cost at most {@code budget} have left.
     */
    List<Statement> remainder(List<Statement> body, int budget) {
      List<Statement> kept = new ArrayList<>();

      for (Statement statement : body) {
        switch (statement) {
          case Instruction instruction -> {
            if (isInvariant(instruction) && Cost.of(instruction) <= budget) {
              before.add(instruction);
              changed = true;
            } else {
              varying.add(instruction);
              kept.add(instruction);
            }
          }
          case If branch -> kept.add(Bodies.mapRegions(branch, arm -> conditional(arm)));
          case Block block -> {
            // What comes before an inner loop in its exit block runs whenever the block does.
            boolean plain = !block.body().isEmpty() && isPreamble(block.body());
            List<Statement> inner =
                plain ? remainder(block.body(), budget) : conditional(block.body());
            kept.add(new Block(block.end(), inner));
            varying.addAll(block.end().parameters());
          }
          case Loop _, Jump _ -> kept.add(statement);
        }
      }
      return kept;
    }

    /** All or nothing, so that later rounds do not nibble at an expensive computation. */
    private List<Statement> conditional(List<Statement> body) {
      Set<Value> staying = new HashSet<>();
      int cost = 0;
      for (Statement statement : body) {
        if (statement instanceof Instruction instruction
            && isInvariant(instruction)
            && Cost.of(instruction) < Cost.PROHIBITIVE
            && Collections.disjoint(staying, instruction.operands())) {
          cost += Cost.of(instruction);
        } else {
          staying.addAll(Bodies.definitions(statement));
        }
      }
      return remainder(body, cost <= CONDITIONAL_BUDGET ? cost : -1);
    }

    private static boolean isPreamble(List<Statement> body) {
      return body.getLast() instanceof Loop
          && Bodies.allButLast(body).stream().allMatch(Instruction.class::isInstance);
    }

    private boolean isInvariant(Instruction instruction) {
      return instruction.op().effect() == Op.Effect.NONE
          && Collections.disjoint(varying, instruction.operands());
    }
  }
}
