package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.Vector;
import java.util.List;
import java.util.function.Consumer;

/** Lowers truth values, and the operators that choose by them. */
final class Conditions {
  private final Frame frame;
  private final Builder out;

  Conditions(Frame frame, Builder out) {
    this.frame = frame;
    this.out = out;
  }

  /** Whether each component of the term differs from zero. */
  Value truth(Term term) {
    Value truth =
        switch (term) {
          case Term.Compare compare -> {
            List<Value> operands =
                frame.terms.values(List.of(compare.left(), compare.right()), term);
            List<Value> ordered = compare.swapped() ? operands.reversed() : operands;
            yield out.compare(compare.op(), ordered.getFirst(), ordered.getLast());
          }
          case Term.Not not -> out.not(truth(not.operand()));
          case Term.Logical logical -> logical(logical);
          case Term.Convert convert when convert.type() == Scalar.BOOL -> truth(convert.operand());
          default -> {
            Value value = frame.terms.operand(term, term);
            yield frame.casts.isNonZero(
                term.type().isHalf() ? out.compute(Arithmetic.AND, value, Short.MAX_VALUE) : value);
          }
        };
    frame.at(term.position());
    return truth;
  }

  private Value logical(Term.Logical logical) {
    Value left = truth(logical.left());
    if (logical.eager()) {
      return out.compute(
          logical.isAnd() ? Arithmetic.AND : Arithmetic.OR, left, truth(logical.right()));
    }
    Parameter result = new Parameter("truth", Type.BOOL);
    Label end = new Label(logical.isAnd() ? "and" : "or", result);
    Runnable right = () -> out.jump(end, truth(logical.right()));
    Runnable settled = () -> out.jump(end, logical.isAnd() ? Constant.FALSE : Constant.TRUE);
    out.block(
        end,
        () ->
            out.branch(left, logical.isAnd() ? right : settled, logical.isAnd() ? settled : right));
    return result;
  }

  /** The value of {@code ?:}, which for an aggregate is a pointer to a private copy. */
  Value choose(Term.Conditional choice) {
    if (choice.eager()) {
      Value mask = mask(choice.condition());
      List<Value> arms = frame.terms.values(List.of(choice.whenTrue(), choice.whenFalse()), choice);
      return out.select(mask, arms.getFirst(), arms.getLast());
    }
    CType type = choice.type();
    if (type.isAggregate()) {
      frame.at(choice.position());
      Address copy = frame.address(frame.temporary("choice", type));
      arms(choice, new Label("choice"), arm -> frame.places.assign(copy, arm));
      return copy.pointer();
    }
    if (type == Special.VOID) {
      arms(choice, new Label("choice"), frame.terms::evaluate);
      return Terms.NOTHING;
    }
    Parameter result = new Parameter("chosen", type.ir());
    Label end = new Label("choice", result);
    arms(choice, end, arm -> out.jump(end, frame.terms.value(arm)));
    return result;
  }

  /** A chain {@code a ? x : b ? y : z} is one block, so that its length costs no depth. */
  private void arms(Term.Conditional first, Label end, Consumer<Term> arm) {
    Consumer<Term> leave =
        term -> {
          arm.accept(term);
          out.jump(end);
        };
    out.block(
        end,
        () -> {
          Term.Conditional choice = first;
          while (choice.whenFalse() instanceof Term.Conditional next && !next.eager()) {
            Term whenTrue = choice.whenTrue();
            out.when(truth(choice.condition()), () -> leave.accept(whenTrue));
            choice = next;
          }
          Term.Conditional last = choice;
          out.branch(
              truth(last.condition()),
              () -> leave.accept(last.whenTrue()),
              () -> leave.accept(last.whenFalse()));
        });
  }

  /** A vector chooses by the top bit of each component. */
  private Value mask(Term condition) {
    if (!(condition.type() instanceof Vector)
        || condition instanceof Term.Compare
        || condition instanceof Term.Not
        || condition instanceof Term.Logical) {
      return truth(condition);
    }
    Value value = frame.terms.operand(condition, condition);
    return out.compare(Comparison.SLT, value, Constant.zero(value.type()));
  }
}
