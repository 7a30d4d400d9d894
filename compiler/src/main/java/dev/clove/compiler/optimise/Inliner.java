package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.HalfCast;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Remark;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.Position;
import java.util.HashMap;
import java.util.Map;

/**
 * Replaces each call by a copy of the callee, which is simplified once however often it is used.
 * Remarks go. A call that stands for a {@link HalfCast} becomes that operation, and a second run
 * replaces the operation by its code.
 */
final class Inliner extends FoldingRewriter {
  /** The most statements of a function and the copies of its callees. */
  static final int MAX_SIZE = 500_000;

  /** The most statements that may be copied for a kernel and all that it calls. */
  private static final int MAX_COPIED = 4 * MAX_SIZE;

  /** How deep regions may lie. Several passes take the square of this. */
  private static final int MAX_DEPTH = 2048;

  private record Prepared(Function function, int size) {}

  private final Function caller;
  private final Map<Function, Prepared> prepared;
  private long size;

  /** What has been copied for the kernel so far. */
  private long copied;

  private Inliner(Function caller, Map<Function, Prepared> prepared, long copied) {
    super(new Folder());
    this.caller = caller;
    this.prepared = prepared;
    this.copied = copied;
    size = Bodies.size(caller.body());
  }

  static Function inline(Function function) {
    return new Inliner(function, new HashMap<>(), 0).flatten();
  }

  private Function flatten() {
    check(size, MAX_SIZE, "operations", Position.NONE);
    Function flat = rewrite(caller);
    check(Bodies.depth(flat.body()), MAX_DEPTH, "nested branches and loops", Position.NONE);
    return flat;
  }

  private void check(long count, int limit, String what, Position call) {
    if (count > limit) {
      throw new CompileException(
          call.equals(Position.NONE) ? Bodies.start(caller) : call,
          "'%s' is too large: with its calls inlined it exceeds the limit of %s %s"
              .formatted(caller.name(), limit, what));
    }
  }

  @Override
  protected Value instruction(Instruction original) {
    if (original.op() instanceof Remark) {
      return original.type().equals(Type.VOID) ? NOTHING : map(original.operand(0));
    }
    return switch (original.op()) {
      case Op.Call(Function callee) -> {
        Op operation = callee.operation();
        yield operation == null
            ? inline(original, prepare(callee))
            : out.emit(operation, original.type(), operands(original));
      }
      case HalfCast cast -> inline(original, prepare(cast.function()));
      default -> super.instruction(original);
    };
  }

  private Value inline(Instruction original, Prepared callee) {
    size += callee.size();
    copied += callee.size();
    check(size, MAX_SIZE, "operations", original.position());
    check(copied, MAX_COPIED, "copied operations", original.position());
    Copy copy = new Copy(folder, original.position());
    copy.bindAll(callee.function().parameters(), operands(original));
    Label exit = copy.declare(callee.function().exit());
    out.block(exit, () -> copy.copy(callee.function().body()));
    return exit.parameters().isEmpty() ? NOTHING : exit.parameters().getFirst();
  }

  private Prepared prepare(Function callee) {
    Prepared result = prepared.get(callee);
    if (result == null) {
      Inliner inner = new Inliner(callee, prepared, copied);
      Function flat = inner.flatten();
      copied = inner.copied;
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
