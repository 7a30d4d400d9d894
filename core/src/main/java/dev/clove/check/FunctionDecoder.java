package dev.clove.check;

import dev.clove.check.Step.Code;
import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Remark;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Decodes one function into steps on scalars. A vector is one register for each component. */
final class FunctionDecoder {
  private final Decoder program;
  private final Function function;
  private final Lifetimes lifetimes;
  private final Demand demand;
  private final Map<Value, int[]> values = new HashMap<>();
  private final Map<Variable, int[]> variables = new HashMap<>();
  private final Map<Label, Integer> loopHeads = new HashMap<>();
  private final Map<Label, List<Step>> exits = new HashMap<>();
  private boolean inLibrary = true;
  private int depth;
  private int free;
  private int frameEnd;
  private int number;
  private int site = Step.IN_LIBRARY;

  FunctionDecoder(Decoder program, Function function, Lifetimes lifetimes) {
    this.program = program;
    this.function = function;
    this.lifetimes = lifetimes;
    demand = new Demand(function, lifetimes);
    free = program.constantsEnd();
    function.forEachInstruction(
        instruction -> {
          inLibrary &= instruction.position().equals(Position.NONE);
          if (instruction.op() instanceof Op.Call call) {
            free = Math.max(free, program.routine(call.callee()).frameEnd());
            depth = Math.max(depth, program.routine(call.callee()).depth() + 1);
          }
        });
    frameEnd = free;
  }

  Decoder.Routine decode() {
    int start = program.steps.size();
    List<int[]> parameters = function.parameters().stream().map(this::define).toList();
    int[] result = defineAll(function.exit().parameters());
    lifetimes.usages().forEach(this::place);
    markVariables(false);
    list(function.body());
    leave();
    return new Decoder.Routine(
        start, parameters, result, frameEnd, depth, inLibrary, hasBarriers(function.body()));
  }

  private boolean hasBarriers(List<Statement> body) {
    List<Statement> all = new ArrayList<>();
    Statement.walk(body, all::add);
    return all.stream()
        .anyMatch(
            statement ->
                statement instanceof Instruction in
                    && (in.op() == Op.Synchronise.BARRIER
                        || (in.op() instanceof Op.Call call
                            && program.routine(call.callee()).hasBarriers())));
  }

  private void leave() {
    markVariables(true);
    emit(Code.RETURN);
  }

  /** Says whether the function's variables in memory have ended, for pointers that outlive them. */
  private void markVariables(boolean ended) {
    if (inLibrary || program.isKernel(function)) {
      return;
    }
    lifetimes
        .usages()
        .forEach(
            (variable, usage) -> {
              if (usage.needsMemory) {
                int object = program.object(variable);
                act((item, _) -> item.ended[object] = ended);
              }
            });
  }

  private void place(Variable variable, Lifetimes.Usage usage) {
    if (!usage.needsMemory) {
      Kind kind = usage.kind;
      variables.put(variable, allocate(kind == null ? 0 : (int) variable.bytes() / kind.bytes()));
    }
    if (usage.startsUnwritten) {
      forget(variable);
    }
  }

  private void forget(Variable variable) {
    int[] registers = variables.get(variable);
    if (registers != null) {
      act((item, _) -> item.forget(registers, variable));
    } else {
      int object = program.object(variable);
      act((item, _) -> item.privateMemory.forget(item.memory.object(object)));
    }
  }

  /** Registers are taken back wherever no value of the list has a later use. */
  private void list(List<Statement> body) {
    int base = free;
    int horizon = 0;
    for (Statement statement : body) {
      number++;
      switch (statement) {
        case Instruction instruction -> {
          if (!instruction.position().equals(Position.NONE)) {
            site = program.site(instruction.position());
          }
          instruction(instruction);
          horizon = Math.max(horizon, lifetimes.lastUse(instruction));
        }
        case If branch -> branch(branch);
        case Block block -> {
          block(block);
          for (Parameter parameter : block.end().parameters()) {
            horizon = Math.max(horizon, lifetimes.lastUse(parameter));
          }
        }
        case Loop loop -> loop(loop);
        case Jump jump -> jump(jump);
      }
      free = horizon <= number ? base : free;
    }
    free = base;
  }

  private void branch(If branch) {
    Step test = emit(Code.BRANCH);
    test.a = registers(branch.condition())[0];
    list(branch.then());
    boolean joins = !branch.otherwise().isEmpty() && Statement.fallsThrough(branch.then());
    Step skip = joins ? emit(Code.JUMP) : null;
    test.target = program.steps.size();
    list(branch.otherwise());
    if (skip != null) {
      skip.target = program.steps.size();
    }
  }

  private void block(Block block) {
    List<Step> jumps = new ArrayList<>();
    exits.put(block.end(), jumps);
    defineAll(block.end().parameters());
    list(block.body());
    jumps.forEach(jump -> jump.target = program.steps.size());
  }

  /** A loop with a barrier counts its rounds, which the work-items have to take together. */
  private void loop(Loop loop) {
    move(defineAll(loop.head().parameters()), registers(loop.initial()));
    if (!hasBarriers(loop.body())) {
      loopHeads.put(loop.head(), program.steps.size());
      list(loop.body());
      return;
    }
    int counter = allocate(1)[0];
    act((item, _) -> item.set(counter, 0));
    int head = program.steps.size();
    loopHeads.put(loop.head(), head);
    act((item, _) -> item.registers[counter]++);
    list(loop.body());
    Rounds.count(program.steps, head, counter);
  }

  private void jump(Jump jump) {
    int[] arguments = registers(jump.arguments());
    Integer head = loopHeads.get(jump.target());
    if (head != null && arguments.length > 1) {
      arguments = copyOf(arguments);
    }
    move(registers(jump.target().parameters()), arguments);
    if (head != null) {
      emit(Code.REPEAT).target = head;
    } else if (jump.target() == function.exit()) {
      leave();
    } else {
      Objects.requireNonNull(exits.get(jump.target())).add(emit(Code.JUMP));
    }
  }

  private void instruction(Instruction in) {
    if (lifetimes.inRegisters(in) != null || accessesRegisters(in)) {
      return;
    }
    int[] operands = registers(in.operands());
    switch (in.op()) {
      case Op.Extract(int component) -> values.put(in, new int[] {operands[component]});
      case Op _ when Lifetimes.isRenaming(in) -> values.put(in, operands);
      case Op.AddressOf(Variable variable) ->
          values.put(in, new int[] {program.constant(Pointers.to(program.object(variable)))});
      case Op.Comparison op when in.operand(0).type().kind() == Kind.POINTER -> {
        int[] addresses = allocate(2);
        compute(
            Op.Conversion.POINTER_TO_INTEGER, Kind.POINTER, Kind.I64, addresses, List.of(operands));
        compute(
            op,
            Kind.I64,
            Kind.BOOL,
            define(in),
            List.of(new int[] {addresses[0]}, new int[] {addresses[1]}));
      }
      case Op.Arithmetic _, Op.Comparison _, Op.Conversion _, Op.Compose _, Op.Native _ -> {
        List<int[]> each = in.operands().stream().map(this::registers).toList();
        compute(in.op(), in.operand(0).type().kind(), in.type().kind(), define(in), each);
      }
      case Op.Load load ->
          act(new Load(operands[0], in.type().kind(), define(in), load.alignment(), demand.of(in)));
      case Op.Store store ->
          act(
              new Store(
                  operands[0],
                  in.operand(1).type().kind(),
                  registers(in.operand(1)),
                  store.alignment()));
      case Op.Atomic atomic ->
          act(new Atomic(atomic.update(), in.type().kind(), operands, define(in)));
      case Op.Synchronise op -> {
        if (op == Op.Synchronise.BARRIER) {
          emit(Code.BARRIER).a = operands[0];
        }
      }
      case Op.WorkItem query -> {
        Step step = emit(Code.QUERY);
        step.a = operands.length == 0 ? 0 : operands[0];
        step.to = define(in)[0];
        step.target = WorkItem.answersTo(query);
      }
      case Op.ImageQuery query -> act(Builtins.imageQuery(query, operands[0], define(in)[0]));
      case Op.Call call -> call(program.routine(call.callee()), operands, define(in));
      case Op.Print print -> act(Builtins.print(print.format(), in.operands(), operands));
      case Remark.Declaration(Variable variable) -> forget(variable);
      case Remark remark ->
          act(
              Builtins.remark(
                  remark, operands, remark == Remark.Plain.WAIT ? allocate(1) : define(in)));
      case Op.Extension op -> throw new IllegalArgumentException(op + " is no front end's");
    }
  }

  /** Decodes a load or a store of a variable that lives in registers, if this is one. */
  private boolean accessesRegisters(Instruction in) {
    Lifetimes.Place place = in.operands().isEmpty() ? null : lifetimes.inRegisters(in.operand(0));
    if (place == null) {
      return false;
    }
    boolean loads = in.op() instanceof Op.Load;
    Type type = loads ? in.type() : in.operand(1).type();
    int first = (int) place.offset() / type.kind().bytes();
    int[] whole = Objects.requireNonNull(variables.get(place.variable()));
    int[] part = Arrays.copyOfRange(whole, first, first + type.width());
    if (loads) {
      values.put(in, lifetimes.mayChange(place.variable(), in, number) ? copyOf(part) : part);
    } else {
      move(part, registers(in.operand(1)));
    }
    return true;
  }

  /** A scalar operand goes to every component. */
  private void compute(Op op, Kind from, Kind to, int[] results, List<int[]> operands) {
    for (int i = 0; i < results.length; i++) {
      Step step = Operations.step(op, from, to, site);
      step.to = results[i];
      step.a = component(operands, 0, i);
      step.b = component(operands, 1, i);
      step.c = component(operands, 2, i);
      program.steps.add(step);
    }
  }

  private static int component(List<int[]> operands, int operand, int component) {
    return operand < operands.size()
        ? operands.get(operand)[Math.min(component, operands.get(operand).length - 1)]
        : 0;
  }

  private void call(Decoder.Routine callee, int[] arguments, int[] results) {
    boolean entersLibrary = callee.inLibrary() && !inLibrary;
    move(callee.parameters().stream().flatMapToInt(Arrays::stream).toArray(), arguments);
    emit(entersLibrary ? Code.CALL_LIBRARY : Code.CALL).target = callee.start();
    move(entersLibrary ? Code.LIBRARY_RESULT : Code.MOVE, results, callee.result());
  }

  private int[] copyOf(int[] registers) {
    int[] copy = allocate(registers.length);
    move(copy, registers);
    return copy;
  }

  private void move(int[] to, int[] from) {
    move(Code.MOVE, to, from);
  }

  private void move(Code code, int[] to, int[] from) {
    for (int i = 0; i < to.length; i++) {
      Step step = emit(code);
      step.to = to[i];
      step.a = from[i];
    }
  }

  private void act(Step.Action action) {
    emit(Code.ACTION).action = action;
  }

  private Step emit(Code code) {
    Step step = new Step(code, site == Step.IN_LIBRARY && !inLibrary ? 0 : site);
    program.steps.add(step);
    return step;
  }

  private int[] allocate(int count) {
    int[] registers = new int[count];
    for (int i = 0; i < count; i++) {
      registers[i] = free;
      free += WorkItem.REGISTER;
    }
    frameEnd = Math.max(frameEnd, free);
    return registers;
  }

  private int[] define(Value value) {
    int[] registers = allocate(value.type().width());
    values.put(value, registers);
    return registers;
  }

  private int[] defineAll(List<Parameter> parameters) {
    parameters.forEach(this::define);
    return registers(parameters);
  }

  private int[] registers(List<? extends Value> all) {
    return all.stream().map(this::registers).flatMapToInt(Arrays::stream).toArray();
  }

  private int[] registers(Value value) {
    if (value instanceof Constant constant) {
      int[] same = new int[constant.type().width()];
      Arrays.fill(same, program.constant(constant.bits()));
      return same;
    }
    return Objects.requireNonNull(values.get(value));
  }
}
