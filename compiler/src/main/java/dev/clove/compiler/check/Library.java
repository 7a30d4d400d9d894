package dev.clove.compiler.check;

import dev.clove.compiler.builtin.Bindings;
import dev.clove.compiler.builtin.Builtins;
import dev.clove.compiler.builtin.Overload;
import dev.clove.compiler.builtin.Sources;
import dev.clove.compiler.parse.Parser;
import dev.clove.compiler.parse.Statement;
import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.preprocess.Preprocessor;
import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.Diagnostics;
import dev.clove.compiler.typed.HalfRoutines;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The built-ins that one compilation has reached. */
final class Library implements HalfRoutines {
  private final Map<String, List<Overload>> overloads = new HashMap<>();
  private final Map<String, List<Overload>> overloadsWithHalves = new HashMap<>();
  private final Map<String, List<Statement>> genericFiles = new HashMap<>();

  /** By file, and by bindings or precision. */
  private final Map<List<Object>, Unit> units = new HashMap<>();

  private final Diagnostics diagnostics = new Diagnostics(false, true);

  List<Overload> overloads(String name, boolean withHalves) {
    return (withHalves ? overloadsWithHalves : overloads)
        .computeIfAbsent(name, _ -> Builtins.named(name, withHalves));
  }

  /** Whether the name is a built-in's only where halves are arithmetic. */
  boolean needsHalves(String name) {
    return overloads(name, false).isEmpty() && !overloads(name, true).isEmpty();
  }

  @Override
  public Routine decode(int width) {
    return halves("decode", Numeric.of(Scalar.FLOAT, width));
  }

  @Override
  public Routine encode(Numeric from) {
    return halves("encode", from);
  }

  @Override
  public Routine round(Numeric from) {
    return halves("nearest", from);
  }

  private Routine halves(String function, Numeric type) {
    return generic(
        "half.cl",
        function,
        new Bindings(Map.of("S", type.element().toString(), "N", Integer.toString(type.width()))));
  }

  /** An instance of a generic function. */
  Routine generic(String file, String function, Bindings bindings) {
    List<Object> key = List.of(file, bindings.values());
    Unit unit = units.get(key);
    if (unit == null) {
      List<Statement> items =
          genericFiles.computeIfAbsent(
              file, _ -> parse(file, BuildOptions.NONE, Bindings.TYPE_NAMES));
      unit = open(key, Unit.Dialect.GENERIC, bindings, items);
    }
    return find(function, unit, key);
  }

  /** A scalar function, at one of the two precisions. */
  Routine scalar(String file, String function, boolean isDouble) {
    List<Object> key = List.of(file, isDouble);
    Unit unit = units.get(key);
    if (unit == null) {
      BuildOptions options = BuildOptions.parse(List.of(isDouble ? "-DDOUBLE=1" : "-DDOUBLE=0"));
      unit = open(key, Unit.Dialect.LIBRARY, Bindings.NONE, parse(file, options, Set.of()));
    }
    return find(function, unit, key);
  }

  private List<Statement> parse(String file, BuildOptions options, Set<String> typeNames) {
    return Parser.parse(
        Preprocessor.run(file, Sources.read(file), options, Sources.INCLUDES, diagnostics),
        typeNames);
  }

  /** Defers a file's functions and variables, and checks the rest. */
  private Unit open(
      List<Object> key, Unit.Dialect dialect, Bindings bindings, List<Statement> items) {
    Unit unit = new Unit(dialect, bindings, BuildOptions.NONE, diagnostics, this);
    units.put(key, unit);
    for (Statement item : items) {
      if (item instanceof Statement.Definition definition) {
        unit.defer(definition.declarator().name(), item);
      } else if (item instanceof Statement.Declaration declaration
          && declaration.declared().size() == 1
          && !declaration.specifiers().has("typedef")) {
        unit.defer(declaration.declared().getFirst().declarator().name(), item);
      } else {
        unit.statements.sequence(List.of(item));
      }
    }
    return unit;
  }

  private Routine find(String function, Unit unit, List<Object> key) {
    if (unit.lookUp(function) instanceof Scope.Overloads found && !diagnostics.hasErrors()) {
      return found.routines().getFirst();
    }
    throw new IllegalStateException(
        "the built-in library's " + function + " of " + key + " is missing or wrong",
        new CompileException(diagnostics.all()));
  }
}
