package dev.clove.compiler.check;

import dev.clove.compiler.builtin.Bindings;
import dev.clove.compiler.builtin.Builtins;
import dev.clove.compiler.builtin.Implementation;
import dev.clove.compiler.builtin.Overload;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.runtime.Natives;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Prototype;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Struct;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.TypeNames;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks calls, of the program's functions and of built-ins. */
final class Calls {
  private static final String NATIVE = "__native_";

  private final Unit unit;

  Calls(Unit unit) {
    this.unit = unit;
  }

  Term call(Expression.Call call) {
    Position position = call.position();
    Expression callee = call.callee();
    while (callee instanceof Expression.Group group && group.items().size() == 1) {
      callee = group.items().getFirst();
    }
    String name = callee instanceof Expression.Name named ? named.name() : "";
    // A generic file's function may have the name of the built-in that it implements.
    boolean isHidden = unit.isGeneric() && !builtins(name).isEmpty();
    Scope.Entity entity = isHidden ? null : unit.lookUp(name);
    if (name.isEmpty() || (entity != null && !(entity instanceof Scope.Overloads))) {
      return unit.error(
          position,
          "called object type {} is not a function",
          unit.expressions.check(callee).type());
    }
    List<Routine> routines = entity instanceof Scope.Overloads found ? found.routines() : List.of();
    if (routines.isEmpty() && builtins(name).isEmpty()) {
      return special(name, call);
    }
    List<Term> arguments = arguments(call);
    return isValid(arguments)
        ? resolve(name, routines, arguments, position)
        : new Term.Invalid(position);
  }

  private List<Overload> builtins(String name) {
    return Builtins.isHidden(name) && unit.dialect == Unit.Dialect.USER
        ? List.of()
        : unit.library.overloads(name, unit.computesHalves);
  }

  private List<Term> arguments(Expression.Call call) {
    List<Term> arguments = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      arguments.add(unit.expressions.value(argument));
    }
    return arguments;
  }

  private static boolean isValid(List<Term> arguments) {
    return arguments.stream().noneMatch(argument -> argument.type() == Special.INVALID);
  }

  /** The program's functions come first, so they replace built-ins with the same parameters. */
  private Term resolve(
      String name, List<Routine> routines, List<Term> arguments, Position position) {
    List<Overload> builtins = builtins(name);
    List<Prototype> candidates = new ArrayList<>();
    routines.forEach(routine -> candidates.add(routine.type()));
    builtins.forEach(builtin -> candidates.add(builtin.type()));
    List<Integer> best =
        candidates.size() == 1 ? List.of(0) : Overloading.best(candidates, arguments);
    if (best.size() != 1 && routines.size() != 1) {
      if (!name.contains("_half")
          && !arguments.isEmpty()
          && arguments.getLast().type() instanceof Pointer last
          && unit.types.isStorageOnly(last.target())) {
        return unit.types.halfArithmetic(position, "calling '" + name + "' on", last.target());
      }
      String types =
          arguments.stream()
              .map(argument -> argument.type().toString())
              .collect(Collectors.joining(", ", "(", ")"));
      unit.error(
          position,
          best.isEmpty()
              ? "no matching function for call to {} with {}"
              : "call to {} with {} is ambiguous",
          name,
          types);
      best.stream()
          .limit(3)
          .forEach(
              index ->
                  unit.diagnostics.note(position, "candidate function: " + candidates.get(index)));
      return new Term.Invalid(position);
    }
    unit.usesDoubles |= name.startsWith("convert_double") || name.startsWith("as_double");
    int chosen = best.size() == 1 ? best.getFirst() : 0;
    Prototype type = candidates.get(chosen);
    List<Term> converted = pass(arguments, type.parameters(), position);
    if (converted == null) {
      return new Term.Invalid(position);
    }
    if (type.result() instanceof Struct struct && !struct.isComplete()) {
      return unit.error(position, "calling {} with incomplete return type {}", name, struct);
    }
    return chosen < routines.size()
        ? new Term.Call(type.result(), routines.get(chosen), converted, position)
        : builtin(builtins.get(chosen - routines.size()), converted, position);
  }

  /** The arguments as the parameters' types, or null after an error. */
  private @Nullable List<Term> pass(
      List<Term> arguments, List<CType> parameters, Position position) {
    if (arguments.size() != parameters.size()) {
      unit.error(
          position,
          (arguments.size() < parameters.size() ? "too few" : "too many")
              + " arguments to function call, expected "
              + parameters.size()
              + ", have "
              + arguments.size());
      return null;
    }
    List<Term> converted = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      converted.add(
          unit.conversions.implicit(arguments.get(i), parameters.get(i), Conversions.Use.PASSING));
    }
    return isValid(converted) ? converted : null;
  }

  private Term builtin(Overload overload, List<Term> arguments, Position position) {
    CType result = overload.type().result();
    return switch (overload.implementation()) {
      case Implementation.Operation(Arithmetic op) ->
          new Term.Primitive(
              result,
              op,
              convert(arguments, Collections.nCopies(arguments.size(), result)),
              position);
      case Implementation.Operation(Op op) -> new Term.Primitive(result, op, arguments, position);
      case Implementation.Atomic(Op.Atomic.Update update) ->
          new Term.Primitive(
              result,
              new Op.Atomic(update, ((Pointer) arguments.getFirst().type()).space()),
              arguments,
              position);
      case Implementation.Cast(boolean keepsBits) -> {
        Term operand = arguments.getFirst();

        yield keepsBits
            ? unit.conversions.reinterpret(operand, result, position)
            : Folder.simplify(new Term.Convert(result, operand, position), operand);
      }
      case Implementation.Generic(String file, String function, Bindings bindings) -> {
        Routine routine = unit.library.generic(file, function, bindings);
        yield new Term.Call(
            result, routine, convert(arguments, routine.type().parameters()), position);
      }
      case Implementation.Through(Overload other) -> {
        List<Term> converted = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
          Term argument = arguments.get(i);
          CType type = other.type().parameters().get(i);
          converted.add(type instanceof Pointer ? argument : Conversions.convert(argument, type));
        }
        yield Conversions.convert(builtin(other, converted, position), result);
      }
      case Implementation.Each(String file, String function, boolean isDouble) ->
          new Term.Componentwise(
              (Numeric) result, unit.library.scalar(file, function, isDouble), arguments, position);
    };
  }

  /** Widens the scalars of a signature such as {@code max(T, S)} to what implements it. */
  private static List<Term> convert(List<Term> arguments, List<CType> types) {
    List<Term> converted = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      converted.add(Conversions.convert(arguments.get(i), types.get(i)));
    }
    return converted;
  }

  /** A function that has no signature in the table. */
  private Term special(String name, Expression.Call call) {
    Position position = call.position();
    return switch (name) {
      case "__builtin_inff", "__builtin_huge_valf" ->
          real(Scalar.FLOAT, Double.POSITIVE_INFINITY, position);
      case "__builtin_inf", "__builtin_huge_val" ->
          real(Scalar.DOUBLE, Double.POSITIVE_INFINITY, position);
      case "__builtin_nanf" -> real(Scalar.FLOAT, Double.NaN, position);
      case "__builtin_nan" -> real(Scalar.DOUBLE, Double.NaN, position);
      case "__builtin_expect" -> {
        List<Term> both = pass(arguments(call), List.of(Scalar.LONG, Scalar.LONG), position);
        yield both == null
            ? new Term.Invalid(position)
            : new Term.Sequence(Scalar.LONG, both.getLast(), both.getFirst(), position);
      }
      case "printf" -> {
        List<Term> arguments = arguments(call);
        yield isValid(arguments)
            ? new Format(unit, arguments, position).check()
            : new Term.Invalid(position);
      }
      default -> {
        if (name.startsWith(NATIVE) && unit.dialect != Unit.Dialect.USER) {
          yield callNative(name.substring(NATIVE.length()), arguments(call), position);
        }
        yield unit.undeclared(
            position, "implicit declaration of function {} is invalid in OpenCL", name);
      }
    };
  }

  private static Term real(Scalar type, double value, Position position) {
    return new Term.Literal(type, Constant.real(type.ir(), value).bits(), position);
  }

  private Term callNative(String name, List<Term> arguments, Position position) {
    for (Method method : Natives.class.getMethods()) {
      if (method.getName().equals(name)) {
        List<CType> parameters =
            Arrays.stream(method.getParameterTypes()).map(Calls::typeOf).toList();
        List<Term> converted = pass(arguments, parameters, position);
        return converted == null
            ? new Term.Invalid(position)
            : new Term.Primitive(
                typeOf(method.getReturnType()), new Op.Native(name), converted, position);
      }
    }
    return unit.error(position, "no native method {}", name);
  }

  /** Java's int, long, float and double are OpenCL's. */
  private static CType typeOf(Class<?> primitive) {
    return Objects.requireNonNull(TypeNames.find(primitive.getName()));
  }
}
