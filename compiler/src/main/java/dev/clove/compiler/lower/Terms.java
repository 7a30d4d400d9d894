package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lowers expressions. An aggregate's value is an address. */
final class Terms {
  /** What a void expression gives. Nothing uses it. */
  static final Value NOTHING = Constant.FALSE;

  private final Frame frame;
  private final Builder out;

  /** By identity. An update's old value is only read when its operator needs it. */
  private final IdentityHashMap<Term, Supplier<Value>> held = new IdentityHashMap<>();

  Terms(Frame frame, Builder out) {
    this.frame = frame;
    this.out = out;
  }

  /** Lowers a term for its effects alone. */
  void evaluate(Term term) {
    if (term.type().isAggregate()) {
      aggregate(term);
    } else if (term.type() == Special.VOID && term instanceof Term.Load load) {
      frame.places.address(load.place());
    } else {
      value(term);
    }
  }

  /** Lowers a term that is no aggregate. */
  Value value(Term term) {
    return switch (term) {
      case Term.Literal literal -> literal.constant();
      case Term.Load load -> frame.places.load(load.place(), frame.places.address(load.place()));
      case Term.Binary binary -> binary(binary);
      case Term.Convert convert -> convert(convert);
      case Term.Offset offset -> offset(offset);
      case Term.Assign assign -> {
        Value value = value(assign.value());
        frame.places.store(assign.target(), frame.places.address(assign.target()), value);
        yield value;
      }
      case Term.Update update -> update(update);
      case Term.Held name -> Objects.requireNonNull(held.get(name)).get();
      case Term.Primitive primitive -> {
        List<Value> operands = values(primitive.operands(), term);
        yield out.emit(primitive.op(), term.type().ir(), operands);
      }
      case Term.Call call -> frame.calls.call(call);
      case Term.Componentwise call -> frame.calls.componentwise(call);
      case Term.AddressOf address -> frame.places.address(address.place(), false).pointer();
      case Term.Reinterpret cast ->
          frame.casts.reinterpret(operand(cast.operand(), term), term.type().ir());
      case Term.Swizzle swizzle ->
          frame.casts.swizzle(operand(swizzle.vector(), term), swizzle.components());
      case Term.Build build -> build(values(build.parts(), term));
      case Term.Compare _, Term.Not _, Term.Logical _ -> {
        Value truth = frame.conditions.truth(term);
        yield out.resize(truth, term.type().ir().kind(), truth.type().isVector());
      }
      case Term.Conditional conditional -> frame.conditions.choose(conditional);
      case Term.Sequence sequence -> {
        evaluate(sequence.first());
        yield result(sequence.second());
      }
      case Term.Let let -> {
        Value value = value(let.value());
        held.put(let.name(), () -> value);
        yield value(let.body());
      }
      case Term.Statements statements -> {
        frame.actions.emit(statements.body());
        yield result(statements.result());
      }
      case Term.Invalid _ ->
          throw new IllegalArgumentException("an error at " + term.position() + " went unreported");
    };
  }

  private Value result(@Nullable Term term) {
    if (term != null && term.type() != Special.VOID) {
      return value(term);
    }
    if (term != null) {
      evaluate(term);
    }
    return NOTHING;
  }

  /** Lowers a struct or a union. What is at the address may change with the next effect. */
  Address aggregate(Term term) {
    return switch (term) {
      case Term.Load load -> {
        Address address = frame.places.address(load.place());
        frame.places.refresh(load.place());
        yield address;
      }
      case Term.Convert same -> aggregate(same.operand());
      case Term.Assign assign -> {
        Address from = aggregate(assign.value());
        Address to = frame.places.address(assign.target());
        frame.at(assign.target().position());
        frame.memory.copy(to, from, term.type());
        yield to;
      }
      case Term.Sequence sequence -> {
        evaluate(sequence.first());
        yield aggregate(sequence.second());
      }
      case Term.Statements statements -> {
        frame.actions.emit(statements.body());
        yield aggregate(Objects.requireNonNull(statements.result()));
      }
      default -> new Address(value(term), Space.PRIVATE, term.type().alignment());
    };
  }

  /** Lowers an operand, and then moves to the position of the term that uses it. */
  Value operand(Term operand, Term user) {
    Value value = value(operand);
    frame.at(user.position());
    return value;
  }

  List<Value> values(List<Term> operands, Term user) {
    List<Value> values = new ArrayList<>();
    for (Term operand : operands) {
      values.add(value(operand));
    }
    frame.at(user.position());
    return values;
  }

  private Value build(List<Value> parts) {
    List<Value> components = new ArrayList<>();
    for (Value part : parts) {
      for (int i = 0; i < part.type().width(); i++) {
        components.add(out.extract(part, i));
      }
    }
    return out.build(components);
  }

  private Value convert(Term.Convert convert) {
    if (convert.type() == Special.VOID) {
      evaluate(convert.operand());
      return NOTHING;
    }
    if (convert.type() == Scalar.BOOL) {
      return out.resize(frame.conditions.truth(convert.operand()), Kind.I8, false);
    }
    if (convert.type().isHalf() != convert.operand().type().isHalf()) {
      return frame.halfCasts.convert(convert);
    }
    return frame.casts.convert(
        operand(convert.operand(), convert), convert.operand().type(), convert.type());
  }

  private Value offset(Term.Offset offset) {
    List<Value> operands = operands(offset.pointer(), List.of(offset.index()), offset);
    Address base = new Address(operands.getFirst(), offset.type().space(), 1);
    return frame.memory.index(base, operands.getLast(), offset.stride()).pointer();
  }

  private Value update(Term.Update update) {
    Address address = frame.places.address(update.target());
    List<Value> old = new ArrayList<>();
    held.put(
        update.old(),
        () -> {
          old.add(frame.places.load(update.target(), address));
          return old.getLast();
        });
    Value value = value(update.value());
    frame.places.store(update.target(), address, value);
    return update.givesOld() ? old.getFirst() : value;
  }

  /** From left to right, but in {@code x += f()} the call comes before the read of x. */
  private List<Value> operands(Term first, List<Term> rest, Term user) {
    Term source = first;
    while (source instanceof Term.Convert convert) {
      source = convert.operand();
    }
    boolean comesLast = source instanceof Term.Held;
    Value early = comesLast ? null : value(first);
    List<Value> values = values(rest, user);
    values.addFirst(early != null ? early : operand(first, user));
    return values;
  }

  private Value binary(Term.Binary binary) {
    boolean subtracts = binary.op() == Arithmetic.FSUB;
    if (binary.contracts()
        && binary.left() instanceof Term.Binary product
        && product.op() == Arithmetic.FMUL) {
      // a * b - c  is  muladd(a, b, -c)
      List<Value> abc = values(List.of(product.left(), product.right(), binary.right()), binary);
      return out.compute(Arithmetic.MULADD, abc.get(0), abc.get(1), negate(abc.get(2), subtracts));
    }
    if (binary.contracts()
        && binary.right() instanceof Term.Binary product
        && product.op() == Arithmetic.FMUL) {
      // c - a * b  is  muladd(-a, b, c)
      List<Value> cab = operands(binary.left(), List.of(product.left(), product.right()), binary);
      return out.compute(Arithmetic.MULADD, negate(cab.get(1), subtracts), cab.get(2), cab.get(0));
    }
    List<Value> operands = operands(binary.left(), List.of(binary.right()), binary);
    return out.emit(binary.op(), binary.type().ir(), operands);
  }

  private Value negate(Value value, boolean wanted) {
    return wanted ? out.compute(Arithmetic.FNEG, value) : value;
  }
}
