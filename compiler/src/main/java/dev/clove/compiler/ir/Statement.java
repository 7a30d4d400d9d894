package dev.clove.compiler.ir;

import java.util.List;
import java.util.function.Consumer;

/** One step of a body. Only a body's last statement may be one that does not fall through. */
public sealed interface Statement permits Instruction, If, Block, Loop, Jump {
  /** Whether control can run off the end of {@code body}. */
  static boolean fallsThrough(List<Statement> body) {
    return body.isEmpty()
        || switch (body.getLast()) {
          case Instruction _, Block _ -> true;
          case If branch -> fallsThrough(branch.then()) || fallsThrough(branch.otherwise());
          case Loop _, Jump _ -> false;
        };
  }

  /** Visits every statement in program order, each region before what it holds. */
  static void walk(List<Statement> body, Consumer<Statement> visitor) {
    for (Statement statement : body) {
      visitor.accept(statement);
      switch (statement) {
        case If branch -> {
          walk(branch.then(), visitor);
          walk(branch.otherwise(), visitor);
        }
        case Block block -> walk(block.body(), visitor);
        case Loop loop -> walk(loop.body(), visitor);
        case Instruction _, Jump _ -> {}
      }
    }
  }
}
