package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.HalfCast.Direction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;

/** Converts to and from halves, which the IR knows only as 16-bit integers. */
final class HalfCasts {
  private final Frame frame;

  HalfCasts(Frame frame) {
    this.frame = frame;
  }

  /** Lowers a conversion that has halves on one side alone. */
  Value convert(Term.Convert convert) {
    Numeric to = (Numeric) convert.type();
    Numeric floats = to.withElement(Scalar.FLOAT);
    Term operand = convert.operand();
    Value value = frame.terms.operand(operand, convert);
    return to.isHalf()
        ? encode(value, (Numeric) operand.type())
        : frame.casts.convert(call(Direction.DECODE, floats, value), floats, to);
  }

  /** The nearest halves. An integer that a float cannot hold is far beyond them anyway. */
  Value encode(Value value, Numeric from) {
    Numeric real = from.element().isFloat() ? from : from.withElement(Scalar.FLOAT);
    return call(Direction.ENCODE, real, frame.casts.convert(value, from, real));
  }

  private Value call(Direction direction, Numeric real, Value argument) {
    Function callee = frame.program.halfCast(direction, real, frame.out.position());
    return frame.out.emit(new Op.Call(callee), callee.resultType(), argument);
  }
}
