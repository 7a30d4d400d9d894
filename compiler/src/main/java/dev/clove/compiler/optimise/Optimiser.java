package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.source.CompileException;

/** Runs the passes in rounds, until a round changes nothing or the rounds are spent. */
public final class Optimiser {
  private static final int MAX_ROUNDS = 12;

  private Optimiser() {}

  /**
   * Inlines every call, and then simplifies. The result has the entry's own parameters.
   *
   * @throws CompileException if inlining would make the function too large
   */
  public static Function optimise(Function entry) {
    Function flat = Promoter.promote(Inliner.inline(entry));
    if (HalfChains.convertsHalves(flat)) {
      flat = Inliner.inline(DeadCode.remove(HalfChains.shorten(clean(flat))));
    }
    return simplify(flat);
  }

  /**
   * Everything that {@link #optimise} does but inlining. Each loop of the result repeats by one
   * jump, the last statement of its body.
   */
  public static Function simplify(Function function) {
    int sizeBefore = Bodies.size(function.body());
    Function current = clean(function);
    for (int round = 0; round < MAX_ROUNDS; round++) {
      int size = Bodies.size(current.body());
      Function next = improve(current);
      if (next.equals(current) && size == sizeBefore) {
        break;
      }
      current = clean(next);
      sizeBefore = next.equals(current) ? size : Bodies.size(next.body());
    }
    return Sinker.sink(current);
  }

  /** Leaves a function in the form that the other passes look for. */
  static Function clean(Function function) {
    return DeadCode.remove(Simplifier.simplify(Restructurer.restructure(function)));
  }

  private static Function improve(Function function) {
    Function promoted = Promoter.promote(function);
    if (!promoted.equals(function)) {
      return promoted;
    }
    Function result = PrivateArrays.improve(function);
    result = JumpThreader.thread(IfConverter.convert(result));
    result = Hoister.hoist(Narrower.narrow(result));
    return Unroller.unroll(result);
  }
}
