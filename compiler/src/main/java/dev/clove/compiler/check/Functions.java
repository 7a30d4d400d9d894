package dev.clove.compiler.check;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.parse.Declarator;
import dev.clove.compiler.parse.Specifiers;
import dev.clove.compiler.parse.Statement;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.Action;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Prototype;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Struct;
import dev.clove.compiler.typed.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Declares and defines functions, and holds kernels to their rules. */
final class Functions {
  private final Unit unit;
  private final Map<String, Scope.Overloads> byName = new HashMap<>();
  private final Set<String> overloadable = new HashSet<>();
  private final List<Routine> defined = new ArrayList<>();

  Functions(Unit unit) {
    this.unit = unit;
  }

  List<Routine> kernels() {
    return defined.stream().filter(Routine::isKernel).toList();
  }

  Routine declare(
      Specifiers specifiers, Declarator declarator, Prototype type, Attributes attributes) {
    String name = declarator.name();
    Position position = declarator.position();
    Scope.Overloads overloads =
        byName.computeIfAbsent(name, _ -> new Scope.Overloads(new ArrayList<>(), position));
    if (unit.scope.names.get(name) != overloads) {
      unit.declarations.declare(name, overloads);
    }
    if (attributes.overloadable()) {
      overloadable.add(name);
    }
    Routine routine =
        merge(
            new Routine(name, type, position, unit.dialect != Unit.Dialect.USER),
            overloads.routines());
    unit.externals.declare(routine, specifiers, attributes.overloadable());
    if (specifiers.has("kernel")) {
      routine.makeKernel();
      if (specifiers.has("static")) {
        unit.error(position, "kernel functions cannot be declared static");
      } else if (overloads.routines().stream().filter(Routine::isKernel).count() > 1) {
        unit.error(position, "kernel {} cannot be overloaded", name);
      } else if (type.result() != Special.VOID && type.result() != Special.INVALID) {
        unit.error(position, "kernel must have void return type");
      }
    }
    if (!attributes.localSize().isEmpty()) {
      routine.requireLocalSize(attributes.localSize());
      if (!routine.isKernel()) {
        unit.error(
            position, "attribute 'reqd_work_group_size' can only be applied to a kernel function");
      }
    }
    return routine;
  }

  /** The earlier declaration of the same function, or else the new one. */
  private Routine merge(Routine fresh, List<Routine> earlier) {
    for (Routine routine : earlier) {
      boolean sameParameters =
          Qualified.same(routine.type().parameters(), fresh.type().parameters());
      if (sameParameters && Qualified.same(routine.type().result(), fresh.type().result())) {
        return routine;
      }
      if (sameParameters || !overloadable.contains(fresh.name())) {
        unit.clash(fresh.position(), "conflicting types for {}", fresh.name(), routine.position());
        return fresh;
      }
    }
    earlier.add(fresh);
    return fresh;
  }

  void define(Statement.Definition definition) {
    Specifiers specifiers = definition.specifiers();
    Declarator declarator = definition.declarator();
    Position position = declarator.position();
    Attributes attributes =
        Attributes.NONE.plus(specifiers.attributes(), unit).plus(declarator.attributes(), unit);
    List<Declarator.Derivation> toResult =
        declarator.derivations().subList(0, declarator.derivations().size() - 1);
    Qualified result =
        unit.types.derive(
            unit.types.base(specifiers),
            new Declarator("", toResult, List.of(), position),
            attributes);
    List<Symbol> parameters = unit.types.parameters(Objects.requireNonNull(declarator.function()));
    Routine routine =
        declare(
            specifiers, declarator, unit.types.prototype(result, parameters, position), attributes);
    if (routine.definition() != null) {
      unit.clash(position, "redefinition of {}", routine.name(), routine.position());
    }
    if (result.type() instanceof Struct struct && !struct.isComplete()) {
      unit.error(position, "incomplete result type {} in function definition", struct);
    }
    defined.add(routine);
    Action body = unit.scoped(() -> body(routine, parameters, definition));
    routine.define(new Routine.Definition(parameters, body, definition.body().end()));
  }

  private Action body(Routine routine, List<Symbol> parameters, Statement.Definition definition) {
    for (Symbol parameter : parameters) {
      if (!parameter.name().isEmpty()) {
        unit.declarations.declare(
            parameter.name(), new Scope.Stored(parameter, parameter.position()));
      }
      if (!parameter.type().isComplete()) {
        unit.error(parameter.position(), "variable has incomplete type {}", parameter.type());
      } else if (routine.isKernel()) {
        checkKernelParameter(parameter.type(), parameter.position());
      }
    }
    Objects.requireNonNull(definition.declarator().function())
        .parameters()
        .forEach(written -> unit.enumerations.declared(written.specifiers(), written.declarator()));
    Body body = new Body(unit, routine, unit.scope);
    body.parameters.addAll(parameters);
    unit.body = body;
    Action action = unit.statements.sequence(definition.body().items());
    body.checkJumps();
    unit.body = null;
    // Describing reads the attributes again, which would repeat their errors.
    if (routine.isKernel() && !unit.diagnostics.hasErrors()) {
      routine.describe(KernelDeclarations.of(unit, definition, parameters, body.outermost));
    }
    return action;
  }

  private void checkKernelParameter(CType type, Position position) {
    if (type instanceof Pointer pointer) {
      if (pointer.target() instanceof Pointer) {
        unit.error(position, "kernel parameter cannot be declared as a pointer to a pointer");
      } else if (pointer.space() == Space.PRIVATE) {
        unit.error(
            position,
            "pointer arguments to kernel functions must reside in 'global', 'constant' or 'local' address space");
      }
    } else if (type == Scalar.BOOL || type == Special.EVENT) {
      unit.error(position, "{} cannot be used as the type of a kernel parameter", type);
    } else if (holdsPointer(type, new HashSet<>())) {
      unit.error(position, "struct kernel parameters may not contain pointers");
    }
  }

  private static boolean holdsPointer(CType type, Set<Struct> seen) {
    return type.innermost() instanceof Struct struct
        ? seen.add(struct)
            && struct.fields().stream().anyMatch(field -> holdsPointer(field.type(), seen))
        : type.innermost() instanceof Pointer;
  }
}
