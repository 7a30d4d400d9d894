package dev.clove.compiler.check;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.parse.Declarator;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.parse.Specifiers;
import dev.clove.compiler.parse.Statement;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.Action;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Array;
import dev.clove.compiler.typed.CType.Image;
import dev.clove.compiler.typed.CType.Prototype;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Initialiser;
import dev.clove.compiler.typed.Qualifiers;
import dev.clove.compiler.typed.Struct;
import dev.clove.compiler.typed.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Declares variables and typedefs. */
final class Declarations {
  private final Unit unit;

  /** The variables of the file scope that only {@code extern} has announced so far. */
  private final Map<String, Symbol> announced = new HashMap<>();

  Declarations(Unit unit) {
    this.unit = unit;
  }

  void declare(String name, Scope.Entity entity) {
    Scope.Entity previous = unit.scope.names.put(name, entity);
    if (previous != null) {
      unit.clash(entity.position(), "redefinition of {}", name, previous.position());
    }
  }

  Action declaration(Statement.Declaration declaration) {
    Specifiers specifiers = declaration.specifiers();
    Qualified base = unit.types.base(specifiers);
    Attributes common = Attributes.NONE.plus(specifiers.attributes(), unit);
    if (declaration.declared().isEmpty()
        && !(specifiers.base() instanceof Specifiers.Aggregate)
        && !(specifiers.base() instanceof Specifiers.Enumeration)) {
      unit.warning(specifiers.position(), "declaration does not declare anything");
    }
    List<Action> actions = new ArrayList<>();
    for (Statement.Declared declared : declaration.declared()) {
      Declarator declarator = declared.declarator();
      Attributes attributes = common.plus(declarator.attributes(), unit);
      Qualified type = unit.types.derive(base, declarator, attributes);
      if (attributes.alignment() != 0) {
        type = new Qualified(type.type(), type.qualifiers().aligned(attributes.alignment()));
      }
      if (specifiers.has("typedef")) {
        typedef(declarator, type);
        unit.enumerations.declared(specifiers, declarator);
      } else if (type.type() instanceof Prototype prototype) {
        unit.functions.declare(specifiers, declarator, prototype, attributes);
      } else {
        actions.add(variable(specifiers, declared, type));
        unit.enumerations.declared(specifiers, declarator);
        continue;
      }
      if (declared.initialiser() != null) {
        unit.error(
            declarator.position(), "illegal initializer (only variables can be initialized)");
      }
    }
    return new Action.Sequence(actions);
  }

  private void typedef(Declarator declarator, Qualified type) {
    if (type.type() instanceof Struct struct) {
      struct.alias(declarator.name());
    }
    if (!(unit.scope.names.get(declarator.name()) instanceof Scope.Alias previous
        && Qualified.same(previous.type().type(), type.type()))) {
      declare(declarator.name(), new Scope.Alias(type, declarator.position()));
    }
  }

  private Action variable(Specifiers specifiers, Statement.Declared declared, Qualified written) {
    String name = declared.declarator().name();
    Position position = declared.declarator().position();
    Expression value = declared.initialiser();
    boolean announces = specifiers.has("extern") && value == null;
    Qualified type = placed(written, specifiers, position);
    if (announces && unit.fileScope.names.get(name) instanceof Scope.Stored existing) {
      unit.scope.names.put(name, existing);
      return Action.NOTHING;
    }
    Symbol symbol = unit.body == null || announces ? announced.remove(name) : null;
    if (symbol == null || !Qualified.same(symbol.type(), type.type())) {
      symbol = new Symbol(name, type.type(), type.qualifiers(), position);
      declare(name, new Scope.Stored(symbol, position));
    } else {
      unit.scope.names.put(name, new Scope.Stored(symbol, position));
      symbol.complete(symbol.type().isComplete() ? symbol.type() : type.type());
    }
    if (unit.body == null || announces) {
      unit.externals.declare(symbol, specifiers);
    }
    if (announces) {
      announced.put(name, symbol);
      return Action.NOTHING;
    }
    if (!symbol.type().isComplete() && (value == null || !(symbol.type() instanceof Array))) {
      symbol.complete(
          unit.error(position, "variable has incomplete type {}", symbol.type()).type());
    }
    Space space = symbol.qualifiers().space();
    if (value == null) {
      if (space == Space.CONSTANT && symbol.type() != Special.INVALID) {
        unit.error(position, "variable in constant address space must be initialized");
      }
      return space == Space.PRIVATE ? new Action.Declare(symbol) : Action.NOTHING;
    }
    if (space == Space.LOCAL) {
      unit.error(position, "'local' variable cannot have an initializer");
    }
    Initialiser initialiser = initialise(symbol, value);
    return space == Space.PRIVATE ? new Action.Initialise(symbol, initialiser) : Action.NOTHING;
  }

  /** Checks a first value, and records it in the symbol if it is constant and could be of use. */
  Initialiser initialise(Symbol symbol, Expression value) {
    Initialiser initialiser = unit.initialisers.check(symbol, value);
    if (symbol.qualifiers().isReadOnly() || symbol.type() instanceof Array) {
      try {
        symbol.initialise(Folder.content(initialiser));
      } catch (Folder.NotConstant failure) {
        if (symbol.qualifiers().space() == Space.CONSTANT && !failure.wasReported) {
          unit.error(failure.position, "initializer element is not a compile-time constant");
        }
      }
    }
    return initialiser;
  }

  /** The variable's type and space, after the rules of where such a variable may be declared. */
  private Qualified placed(Qualified written, Specifiers specifiers, Position position) {
    CType type = written.type();
    Qualifiers qualifiers = written.qualifiers();
    if (unit.types.isStorageOnly(type)) {
      type = unit.types.halfArithmetic(position, "declaring a variable of", type).type();
    } else if (type instanceof Image) {
      type =
          unit.error(position, "type {} can only be used as a function parameter in OpenCL", type)
              .type();
    } else if (type == Special.SAMPLER && unit.body == null && qualifiers.isConst()) {
      qualifiers = qualifiers.in(Space.CONSTANT);
    }
    String problem = type == Special.INVALID ? null : misplacement(qualifiers.space(), specifiers);
    if (problem != null) {
      unit.error(position, problem);
      return Qualified.INVALID;
    }
    return new Qualified(type, qualifiers);
  }

  private @Nullable String misplacement(Space space, Specifiers specifiers) {
    Body body = unit.body;
    if (specifiers.has("auto") || specifiers.has("register")) {
      return "OpenCL C does not support the 'auto' and 'register' storage class specifiers";
    }
    if (specifiers.has("kernel") || specifiers.has("inline")) {
      return "'kernel' and 'inline' can only appear on functions";
    }
    if (body == null || specifiers.has("extern")) {
      return space == Space.CONSTANT
          ? null
          : "program scope variable must reside in constant address space";
    }
    if (specifiers.has("static")) {
      return space == Space.CONSTANT
          ? null
          : "variables in function scope cannot be declared static";
    }
    String name = space.name().toLowerCase(Locale.ROOT);
    if (space == Space.GLOBAL) {
      return "function scope variable cannot be declared in global address space";
    }
    if (space != Space.PRIVATE && !body.routine.isKernel() && unit.dialect == Unit.Dialect.USER) {
      return "non-kernel function variable cannot be declared in " + name + " address space";
    }
    return space == Space.LOCAL && unit.scope != body.outermost
        ? "variables in the local address space can only be declared in the outermost scope of a kernel function"
        : null;
  }
}
