package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Remark;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Qualifiers;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The state of lowering one function, and the parts of the lowering that share it. */
final class Frame {
  final Builder out = new Builder();
  final Lowering program;
  final Routine routine;
  final Label exit;

  /** Where a struct result goes. It is the first parameter of a function that has one. */
  final Parameter result = new Parameter("result", Type.POINTER);

  final Memory memory = new Memory(out);
  final Casts casts = new Casts(out);
  final HalfCasts halfCasts = new HalfCasts(this);
  final Actions actions = new Actions(this, out);
  final Terms terms = new Terms(this, out);
  final Conditions conditions = new Conditions(this, out);
  final Places places = new Places(this, out);
  final Calls calls = new Calls(this, out);

  private final Map<Symbol, Variable> variables = new HashMap<>();
  private final Map<Symbol, Parameter> structParameters = new HashMap<>();

  Frame(Lowering program, Routine routine) {
    this.program = program;
    this.routine = routine;
    CType type = routine.type().result();
    exit =
        type == Special.VOID || type.isAggregate()
            ? new Label("return")
            : new Label("return", new Parameter("result", type.ir()));
  }

  /** Sets the position of what follows. The library has none, so its faults are its caller's. */
  void at(Position position) {
    out.at(routine.inLibrary() ? Position.NONE : position);
  }

  Address address(Symbol symbol) {
    Value pointer = structParameters.get(symbol);
    if (pointer == null) {
      pointer =
          out.addressOf(
              symbol.storage() == Space.PRIVATE ? variable(symbol) : program.shared(symbol));
    }
    return new Address(pointer, symbol.storage(), symbol.type().alignment());
  }

  private Variable variable(Symbol symbol) {
    return variables.computeIfAbsent(symbol, _ -> Lowering.variable(symbol, List.of()));
  }

  void declare(Symbol symbol) {
    if (!routine.inLibrary()) {
      at(symbol.position());
      out.emit(new Remark.Declaration(variable(symbol)), Type.VOID);
    }
  }

  /** A new private variable. */
  Symbol temporary(String name, CType type) {
    return new Symbol(name, type, Qualifiers.NONE, out.position());
  }

  /** An entry's struct arguments are in the constant space, and a call's are private copies. */
  Function lower(boolean isEntry) {
    Routine.Definition definition = Objects.requireNonNull(routine.definition());
    List<Parameter> parameters = new ArrayList<>();
    if (routine.type().result().isAggregate()) {
      parameters.add(result);
    }
    List<Statement> body =
        out.region(
            () -> {
              definition.parameters().forEach(symbol -> parameters.add(receive(symbol, isEntry)));
              actions.emit(definition.body());
              if (out.reachable() && routine.type().result() != Special.VOID) {
                fallOffEnd(definition.end());
              }
            });
    return new Function(routine.name(), parameters, exit, body);
  }

  private Parameter receive(Symbol symbol, boolean isEntry) {
    CType type = symbol.type();
    Parameter parameter = new Parameter(symbol.name(), type.ir());
    at(symbol.position());
    if (!type.isAggregate()) {
      memory.store(address(symbol), parameter);
    } else if (isEntry) {
      memory.copy(address(symbol), new Address(parameter, Space.CONSTANT, type.alignment()), type);
    } else {
      structParameters.put(symbol, parameter);
    }
    return parameter;
  }

  /** The result is then a variable that nothing has written, whose use a checker can report. */
  private void fallOffEnd(Position end) {
    if (!routine.inLibrary()) {
      program.diagnostics.warning(
          end, "non-void function does not return a value in all control paths");
    }
    CType type = routine.type().result();
    var unwritten = new Symbol(routine.name() + "()", type, Qualifiers.NONE, routine.position());
    declare(unwritten);
    if (type.isAggregate()) {
      memory.copy(new Address(result, Space.PRIVATE, type.alignment()), address(unwritten), type);
    } else {
      out.jump(exit, memory.load(address(unwritten), type.ir()));
    }
  }
}
