package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Value;
import java.util.List;

/** A rewriter whose labels {@link #declare} other parameters than their originals have. */
abstract class ParameterRewriter extends FoldingRewriter {
  ParameterRewriter() {
    super(new Folder());
  }

  /** What a jump passes to the label's copy. */
  abstract List<Value> arguments(Label label, List<Value> originals);

  /** Binds the original parameters, where control has reached the label's copy. */
  abstract void arrive(Label original);

  @Override
  protected final void block(Block original) {
    super.block(original);
    arrive(original.end());
  }

  @Override
  protected final void loop(Loop original) {
    List<Value> initial = arguments(original.head(), original.initial());
    out.loop(
        declare(original.head()),
        initial,
        original.unroll(),
        () -> {
          arrive(original.head());
          copy(original.body());
        });
  }

  @Override
  protected final void jump(Jump original) {
    out.add(new Jump(map(original.target()), arguments(original.target(), original.arguments())));
  }
}
