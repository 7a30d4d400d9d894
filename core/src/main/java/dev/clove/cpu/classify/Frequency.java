package dev.clove.cpu.classify;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Statement;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** A guess at how often each statement runs. */
public final class Frequency {
  private static final long ITERATIONS = 8;
  private static final long HIGHEST = 1 << 15;

  private Frequency() {}

  public static void walk(List<Statement> body, ObjLongConsumer<Statement> visitor) {
    walk(body, 1, visitor);
  }

  private static void walk(
      List<Statement> body, long frequency, ObjLongConsumer<Statement> visitor) {
    for (Statement statement : body) {
      visitor.accept(statement, frequency);
      switch (statement) {
        case If branch -> {
          walk(branch.then(), frequency, visitor);
          walk(branch.otherwise(), frequency, visitor);
        }
        case Block block -> walk(block.body(), frequency, visitor);
        case Loop loop -> walk(loop.body(), Math.min(frequency * ITERATIONS, HIGHEST), visitor);
        default -> {}
      }
    }
  }
}
