package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.Position;
import java.util.HashMap;
import java.util.Map;

/**
 * Replaces each call by a copy of the callee, which is simplified once however often it is used.
 */
final class Inliner extends FoldingRewriter {
  /** The most statements that the callees of one function may add up to. */
  static final int MAX_SIZE = 500_000;

  private record Prepared(Function function, int size) {}

  private final Function caller;
  private final Map<Function, Prepared> prepared;
  private long size;

  private Inliner(Function caller, Map<Function, Prepared> prepared) {
    super(new Folder());
    this.caller = caller;
    this.prepared = prepared;
  }

  static Function inline(Function function) {
    return new Inliner(function, new HashMap<>()).rewrite(function);
  }

  @Override
  protected Value instruction(Instruction original) {
    if (!(original.op() instanceof Op.Call call)) {
      return super.instruction(original);
    }
    Prepared callee = prepare(call.callee());
    size += callee.size();
    if (size > MAX_SIZE) {
      throw new CompileException(
          original.position(),
          "'%s' is too large: with its calls inlined it exceeds the limit of %s operations"
              .formatted(caller.name(), MAX_SIZE));
    }
    Copy copy = new Copy(folder, original.position());
    copy.bindAll(callee.function().parameters(), operands(original));
    Label exit = copy.declare(callee.function().exit());
    out.block(exit, () -> copy.copy(callee.function().body()));
    return exit.parameters().isEmpty() ? NOTHING : exit.parameters().getFirst();
  }

  private Prepared prepare(Function callee) {
    Prepared result = prepared.get(callee);
    if (result == null) {
      Function flat = new Inliner(callee, prepared).rewrite(callee);
      Function simple = Optimiser.clean(Promoter.promote(flat));
      result = new Prepared(simple, Bodies.size(simple.body()));
      prepared.put(callee, result);
    }
    return result;
  }

  /** One copy of a callee, with private variables of its own. */
  private static final class Copy extends FoldingRewriter {
    private final Position call;
    private final Map<Variable, Variable> variables = new HashMap<>();

    Copy(Folder folder, Position call) {
      super(folder);
      this.call = call;
    }

    @Override
    protected Value instruction(Instruction original) {
      out.at(place(original.position()));
      Variable variable = Location.variable(original);
      return variable != null && variable.space() == Space.PRIVATE
          ? out.addressOf(variables.computeIfAbsent(variable, this::fresh))
          : super.instruction(original);
    }

    private Variable fresh(Variable variable) {
      return new Variable(
          variable.name(),
          variable.space(),
          variable.bytes(),
          variable.elementBytes(),
          variable.content(),
          place(variable.position()));
    }

    private Position place(Position position) {
      return position.equals(Position.NONE) ? call : position;
    }
  }
}
