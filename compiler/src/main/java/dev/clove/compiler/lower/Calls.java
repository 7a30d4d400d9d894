package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import java.util.ArrayList;
import java.util.List;

/** Lowers calls. */
final class Calls {
  private final Frame frame;
  private final Builder out;

  Calls(Frame frame, Builder out) {
    this.frame = frame;
    this.out = out;
  }

  /** The call's value, which for an aggregate is a pointer to a private object. */
  Value call(Term.Call call) {
    List<Value> arguments = new ArrayList<>();
    for (Term argument : call.arguments()) {
      arguments.add(
          argument.type().isAggregate()
              ? frame.places.copyOf(argument).pointer()
              : frame.terms.value(argument));
    }
    frame.at(call.position());
    if (!call.type().isAggregate()) {
      return emit(call.callee(), arguments, call.position());
    }
    Value result = frame.address(frame.temporary("result", call.type())).pointer();
    arguments.addFirst(result);
    emit(call.callee(), arguments, call.position());
    return result;
  }

  private Value emit(Routine routine, List<Value> arguments, Position position) {
    Function callee = frame.program.function(routine, position);
    return callee == null
        ? Constant.zero(routine.type().result().ir())
        : out.emit(new Op.Call(callee), callee.resultType(), arguments);
  }

  /**
   * A scalar argument goes to every call. A pointer, which can only be last, gets one store, which
   * rounds if it is of halves.
   */
  Value componentwise(Term.Componentwise call) {
    List<Value> inputs = frame.terms.values(call.arguments(), call);
    Pointer pointer = call.arguments().getLast().type() instanceof Pointer last ? last : null;
    Scalar written =
        call.callee().type().parameters().getLast() instanceof Pointer last
            ? (Scalar) last.target()
            : null;
    List<Value> results = new ArrayList<>();
    List<Value> outputs = new ArrayList<>();
    for (int i = 0; i < call.type().width(); i++) {
      List<Value> arguments = new ArrayList<>();
      for (Value input : inputs) {
        arguments.add(out.extract(input, i));
      }
      if (written == null) {
        results.add(emit(call.callee(), arguments, call.position()));
      } else {
        Address output = frame.address(frame.temporary("output", written));
        arguments.set(arguments.size() - 1, output.pointer());
        results.add(emit(call.callee(), arguments, call.position()));
        outputs.add(frame.memory.load(output, written.ir()));
      }
    }
    if (pointer != null) {
      Value output = out.build(outputs);
      frame.memory.store(
          new Address(inputs.getLast(), pointer.space(), pointer.target().alignment()),
          pointer.target().isHalf() ? frame.halfCasts.encode(output, call.type()) : output);
    }
    return out.build(results);
  }
}
