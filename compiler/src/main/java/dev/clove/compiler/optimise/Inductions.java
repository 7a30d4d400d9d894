package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.as;
import static dev.clove.compiler.optimise.Shapes.constantOf;
import static dev.clove.compiler.optimise.Shapes.withConstant;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bounds a loop's parameters before its body is analysed, from their steps and from the exits that
 * every iteration passes. Nothing is known yet of the values that the body defines.
 */
final class Inductions {
  private final Loop loop;
  private final Knowledge known;
  private final Jump back;
  private final List<Facts> starts = new ArrayList<>();

  /** How often the loop can repeat at most. */
  private long repeats = Long.MAX_VALUE;

  private Inductions(Loop loop, Knowledge known, Jump back) {
    this.loop = loop;
    this.known = known;
    this.back = back;
  }

  static void define(Loop loop, Knowledge known) {
    Jump back = Bodies.onlyBackJump(loop);
    if (back != null) {
      new Inductions(loop, known, back).define();
    }
  }

  private void define() {
    List<Parameter> parameters = loop.head().parameters();
    for (Value initial : loop.initial()) {
      starts.add(known.of(initial));
    }
    int mark = known.mark();
    for (Statement statement : loop.body()) {
      if (statement instanceof If branch) {
        known.pass(branch);
      }
    }
    List<Facts> results = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      results.add(bounded(parameters.get(i), starts.get(i), back.arguments().get(i)));
    }
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      Facts step = step(parameter, back.arguments().get(i));
      if (step != null) {
        Kind kind = parameter.type().kind();
        results.set(i, Intervals.meet(kind, results.get(i), travelled(kind, starts.get(i), step)));
      }
    }
    known.forget(mark);
    for (int i = 0; i < parameters.size(); i++) {
      known.define(parameters.get(i), results.get(i));
    }
  }

  private Facts bounded(Parameter parameter, Facts start, Value next) {
    Kind kind = parameter.type().kind();
    if (!kind.isInteger()) {
      return Facts.unknown(kind);
    }
    Facts step = step(parameter, next);
    if (step != null) {
      return counter(parameter, start, step, next);
    }
    if (!(next instanceof Instruction update)) {
      return Intervals.join(start, known.of(next));
    }
    if (start.min() >= 0 && shrinks(update, parameter)) {
      return Intervals.of(kind, 0, start.max(), 0);
    }
    Facts updated = Inference.infer(update.op(), update.type(), update.operands(), known);
    if (start.min() >= 0 && grows(update, parameter)) {
      Facts before = Intervals.meet(kind, known.of(parameter), new Facts(0, Long.MAX_VALUE, 0));
      Facts after =
          Intervals.unwrapped((Arithmetic) update.op(), kind, before, known.of(update.operand(1)));
      updated = after != null && after.min() >= 0 ? after : updated;
    }
    return Intervals.join(start, Intervals.meet(kind, updated, known.of(next)));
  }

  /** {@code p >> n} and {@code p / n} lie in {@code [0, p]} if p is not negative. */
  private boolean shrinks(Instruction update, Parameter parameter) {
    return update.op() instanceof Arithmetic op
        && update.operand(0).equals(parameter)
        && switch (op) {
          case SHR, SAR, UDIV -> true;
          case SDIV -> known.of(update.operand(1)).min() >= 0;
          default -> false;
        };
  }

  private static boolean grows(Instruction update, Parameter parameter) {
    return (update.op().equals(Arithmetic.SHL) || update.op().equals(Arithmetic.MUL))
        && update.operand(0).equals(parameter);
  }

  /** What an iteration adds to the parameter, or null if it does something else. */
  private @Nullable Facts step(Parameter parameter, Value next) {
    Instruction sum = as(next, Arithmetic.ADD);
    if (sum != null && sum.operands().contains(parameter)) {
      return known.of(sum.operand(sum.operand(0).equals(parameter) ? 1 : 0));
    }
    Instruction difference = as(next, Arithmetic.SUB);
    return difference != null && difference.operand(0).equals(parameter)
        ? Intervals.unwrapped(
            Arithmetic.SUB, next.type().kind(), Facts.exactly(0), known.of(difference.operand(1)))
        : null;
  }

  /** A counter stays on one side of its start as long as no step wraps. */
  private Facts counter(Parameter parameter, Facts start, Facts step, Value next) {
    Kind kind = parameter.type().kind();
    int zeros = Math.min(start.lowZeros(), step.lowZeros());
    boolean up = step.min() >= 0;
    if (!up && step.max() > 0) {
      return Intervals.any(kind, zeros);
    }
    // The exits bound the counter either before its step or after it.
    Facts stepped = known.of(next);
    long last = up ? Math.max(start.max(), stepped.max()) : Math.min(start.min(), stepped.min());
    long tested = up ? known.of(parameter).max() : known.of(parameter).min();
    long from = up ? Math.min(last, tested) : Math.max(last, tested);
    Facts reach = Intervals.unwrapped(Arithmetic.ADD, kind, Facts.exactly(from), step);
    long end;
    if (reach != null) {
      end = up ? Math.min(last, reach.max()) : Math.max(last, reach.min());
    } else {
      Constant stop = stopAtEquality(parameter, start, step, next);
      if (stop == null) {
        return Intervals.any(kind, zeros);
      }
      end = stop.bits();
    }
    long min = up ? start.min() : Math.min(start.min(), end);
    long max = up ? Math.max(start.max(), end) : start.max();
    long stride = up ? step.min() : -step.max();
    if (stride > 0 && max - min >= 0 && !parameter.type().isVector()) {
      repeats = Math.min(repeats, (max - min) / stride);
    }
    return Intervals.of(kind, min, max, zeros);
  }

  /** The {@code c} of an exit at {@code counter == c}, which steps of one cannot miss. */
  private @Nullable Constant stopAtEquality(
      Parameter parameter, Facts start, Facts step, Value next) {
    if (!Intervals.isExact(step) || (step.min() != 1 && step.min() != -1)) {
      return null;
    }
    for (Statement statement : loop.body()) {
      Instruction test =
          statement instanceof If guard && Bodies.isGuard(guard)
              ? withConstant(guard.condition(), Comparison.EQ)
              : null;
      if (test != null && (test.operand(0).equals(parameter) || test.operand(0).equals(next))) {
        long stop = constantOf(test);
        long nearest = step.min() > 0 ? start.max() : start.min();
        boolean ahead = step.min() > 0 ? nearest < stop : nearest > stop;
        if (ahead || (nearest == stop && test.operand(0).equals(parameter))) {
          return (Constant) test.operand(1);
        }
      }
    }
    return null;
  }

  /** Where a counter can get to in as many steps as another one allows. */
  private Facts travelled(Kind kind, Facts start, Facts step) {
    Facts distance = Intervals.unwrapped(Arithmetic.MUL, Kind.I64, new Facts(0, repeats, 0), step);
    return repeats == Long.MAX_VALUE || distance == null
        ? Facts.unknown(kind)
        : Intervals.wrapping(Arithmetic.ADD, kind, start, distance);
  }
}
