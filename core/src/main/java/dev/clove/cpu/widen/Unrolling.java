package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Type;
import dev.clove.cpu.classify.Footprint;
import dev.clove.cpu.classify.Frequency;
import dev.clove.cpu.classify.Shapes;
import dev.clove.cpu.prepare.DeviceOp;
import dev.clove.cpu.prepare.Specialisation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Chooses the accesses whose lanes are written out instead of looped over: the most frequent. */
final class Unrolling {
  /** Each scalar access that is written out costs the JIT a few milliseconds. */
  private static final int ACCESSES = 256;

  private record Candidate(Instruction access, long frequency) {}

  private Unrolling() {}

  static Set<Instruction> choose(Function body, Shapes shapes, Specialisation target) {
    List<Candidate> candidates = new ArrayList<>();
    Frequency.walk(
        body.body(),
        (statement, frequency) -> {
          if (statement instanceof Instruction in && isScattered(in, shapes, target)) {
            candidates.add(new Candidate(in, frequency));
          }
        });
    candidates.sort(Comparator.comparingLong(Candidate::frequency).reversed());
    Set<Instruction> chosen = new HashSet<>();
    int room = ACCESSES;
    for (Candidate candidate : candidates) {
      Instruction in = candidate.access();
      Type type = Footprint.moved(in);
      room -=
          target.batch().lanes()
              * (in.op() instanceof DeviceOp.Read ? Gather.loads(type) : type.width());
      if (room >= 0) {
        chosen.add(in);
      }
    }
    return chosen;
  }

  /** Where edges are no excuse, an index that may not be consecutive often is not. */
  private static boolean isScattered(Instruction in, Shapes shapes, Specialisation target) {
    if (!(in.op() instanceof DeviceOp.Access)
        || shapes.of(in).isUniform()
        || !shapes.of(in.operand(0)).isUniform()) {
      return false;
    }
    Footprint footprint =
        in.op() instanceof DeviceOp.Update ? null : Footprint.of(in, shapes, target.batch());
    return footprint == null
        || (target.interior() && footprint.expected() != null && in.op() instanceof DeviceOp.Read);
  }
}
