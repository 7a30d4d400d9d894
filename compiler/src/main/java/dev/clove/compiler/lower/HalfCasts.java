package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Value;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import java.util.List;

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
    if (to.isHalf()) {
      return encode(frame.terms.operand(operand, convert), (Numeric) operand.type());
    }
    // A half between two operations is only rounded, which is cheaper than packing and unpacking.
    Value value =
        operand instanceof Term.Convert inner && inner.operand().type().equals(floats)
            ? call(
                frame.program.halves.round(to.width()),
                frame.terms.operand(inner.operand(), convert))
            : call(frame.program.halves.decode(to.width()), frame.terms.operand(operand, convert));
    return frame.casts.convert(value, floats, to);
  }

  /** The nearest halves. An integer that a float cannot hold is far beyond them anyway. */
  Value encode(Value value, Numeric from) {
    Numeric real = from.element().isFloat() ? from : from.withElement(Scalar.FLOAT);
    return call(frame.program.halves.encode(real), frame.casts.convert(value, from, real));
  }

  private Value call(Routine routine, Value argument) {
    return frame.calls.emit(routine, List.of(argument), frame.out.position());
  }
}
