package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Rewriter;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** A rewriter that folds what it copies, and keeps only the taken arm of a constant branch. */
class FoldingRewriter extends Rewriter {
  /** What stands for an instruction whose value nothing will use. */
  static final Value NOTHING = Constant.zero(Type.VOID);

  final Folder folder;

  FoldingRewriter(Folder folder) {
    super(folder);
    this.folder = folder;
  }

  final List<Value> operands(Instruction original) {
    List<Value> operands = new ArrayList<>(original.operands().size());
    for (int i = 0; i < original.operands().size(); i++) {
      operands.add(map(original.operand(i)));
    }
    return operands;
  }

  final void bindAll(List<Parameter> parameters, List<Value> values) {
    for (int i = 0; i < parameters.size(); i++) {
      bind(parameters.get(i), values.get(i));
    }
  }

  @Override
  protected Value instruction(Instruction original) {
    return out.emit(original.op(), original.type(), operands(original));
  }

  @Override
  protected final void branch(If original) {
    Value condition = folder.resolve(map(original.condition()));
    if (condition instanceof Constant constant) {
      copy(constant.bits() != 0 ? original.then() : original.otherwise());
    } else {
      undecided(original, condition);
    }
  }

  /** Appends the copy of a branch whose copied condition is not constant. */
  void undecided(If original, Value condition) {
    out.branch(condition, () -> copy(original.then()), () -> copy(original.otherwise()));
  }
}
