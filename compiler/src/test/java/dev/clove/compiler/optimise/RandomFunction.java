package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Makes a random function that never faults, with nested control flow, variables and calls. */
final class RandomFunction {
  static final int BUFFER_BYTES = 128;

  /** An object of {@link #BUFFER_BYTES}, accessed at any type, and at any index or fixed ones. */
  private record Buffer(Value pointer, Space space, boolean indexed) {}

  private record Scalar(Variable variable, Type type) {}

  private final Random random;
  private final Builder out = new Builder();
  private final RandomValues values;
  private final List<Buffer> buffers = new ArrayList<>();
  private final List<Scalar> scalars = new ArrayList<>();
  private final List<Label> targets = new ArrayList<>();
  private final boolean entry;
  private Function callee;
  private int statements;

  private RandomFunction(Random random, boolean entry) {
    this.random = random;
    this.entry = entry;
    values = new RandomValues(random, out);
    statements = 3 + random.nextInt(entry ? 40 : 10);
  }

  /** The first two parameters point to global buffers, and the others are numbers. */
  static Function generate(Random random) {
    return new RandomFunction(random, true).function(Space.GLOBAL);
  }

  private Function function(Space pointedTo) {
    List<Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      parameters.add(new Parameter("p", Type.POINTER));
      buffers.add(new Buffer(parameters.getLast(), pointedTo, entry));
    }
    for (Type type : List.of(Type.I32, Type.I32, Type.I64, Type.F32, values.type())) {
      parameters.add(new Parameter("a", type));
      values.pool.add(parameters.getLast());
    }
    Label exit = label("exit", entry ? 0 : 1);
    targets.add(exit);
    return new Function("f", parameters, exit, out.region(() -> body(exit)));
  }

  private void body(Label exit) {
    values.pool.add(out.emit(Interpreter.Item.ID, Type.I64));
    for (int i = 0; i < 3; i++) {
      Type type = values.type();
      scalars.add(new Scalar(variable(Space.PRIVATE, type.bytes(), List.of()), type));
      if (!entry || values.chance(70)) {
        assign(scalars.getLast(), values.value(type, 0));
      }
    }
    if (entry) {
      List<Variable.Entry> content = new ArrayList<>();
      for (int offset = 0; offset < BUFFER_BYTES; offset += 4 * (1 + random.nextInt(2))) {
        content.add(new Variable.Scalar(offset, values.constant(Type.I32)));
      }
      for (Space space : List.of(Space.PRIVATE, Space.PRIVATE, Space.LOCAL, Space.CONSTANT)) {
        Variable variable =
            variable(space, BUFFER_BYTES, space == Space.CONSTANT ? content : List.of());
        buffers.add(new Buffer(out.addressOf(variable), space, values.chance(40)));
      }
      callee = new RandomFunction(random, false).function(Space.PRIVATE);
    }
    if (values.chance(30)) {
      table();
    }
    while (statements > 0) {
      statement(3);
    }
    scalars.forEach(scalar -> print(read(scalar)));
    jump(exit);
  }

  /** A private array that is filled, mostly with constants, and then read at any index. */
  private void table() {
    Value table = out.addressOf(variable(Space.PRIVATE, 16, List.of()));
    for (long offset = 0; offset < 16; offset += 4) {
      Value pointer = out.pointerAdd(table, Constant.i64(offset));
      Value element = values.chance(90) ? values.constant(Type.I32) : values.value(Type.I32, 0);
      Runnable store = () -> out.emit(new Op.Store(Space.PRIVATE, 4), Type.VOID, pointer, element);
      out.when(entry && values.chance(10) ? values.value(Type.BOOL, 0) : Constant.TRUE, store);
    }
    Value offset = out.compute(Arithmetic.AND, values.value(Type.I64, 1), 12);
    print(out.emit(new Op.Load(Space.PRIVATE, 4), Type.I32, out.pointerAdd(table, offset)));
  }

  private static Variable variable(Space space, int bytes, List<Variable.Entry> content) {
    return new Variable("v", space, bytes, Math.min(4, bytes), content, Position.NONE);
  }

  private Label label(String name, int count) {
    List<Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      parameters.add(new Parameter("x", values.chance(20) ? Type.BOOL : values.type()));
    }
    return new Label(name, parameters);
  }

  private void scope(Runnable content) {
    int size = values.pool.size();
    content.run();
    values.pool.subList(size, values.pool.size()).clear();
  }

  private void some(int depth) {
    for (int i = random.nextInt(4); i > 0 && statements > 0; i--) {
      statement(depth);
    }
  }

  private void statement(int depth) {
    statements--;
    switch (random.nextInt(depth > 0 ? 17 : 10)) {
      case 0, 1 -> print(values.value(values.chance(15) ? Type.BOOL : values.type(), 3));
      case 2, 3 -> {
        Scalar scalar = values.pick(scalars);
        assign(scalar, values.value(scalar.type(), random.nextInt(3)));
      }
      case 4 -> values.pool.add(read(values.pick(scalars)));
      case 5, 6, 7 -> access();
      case 8 -> rare();
      case 9 -> {
        Label target =
            values.pick(
                values.chance(70) ? targets.subList(targets.size() - 1, targets.size()) : targets);
        out.when(values.value(Type.BOOL, 1), () -> scope(() -> jump(target)));
      }
      case 10, 11, 12 -> out.branch(condition(2), () -> arm(depth - 1), () -> arm(depth - 1));
      case 13, 14 -> block(depth - 1);
      default -> loop(depth - 1);
    }
  }

  private void arm(int depth) {
    scope(
        () -> {
          some(depth);
          if (values.chance(20)) {
            jump(values.pick(targets));
          }
        });
  }

  private void jump(Label target) {
    out.add(new Jump(target, arguments(target.parameters())));
  }

  private List<Value> arguments(List<Parameter> parameters) {
    return parameters.stream()
        .map(p -> values.chance(25) ? values.constant(p.type()) : values.value(p.type(), 1))
        .toList();
  }

  /** A truth value, perhaps from C's {@code &&} or {@code ||}. */
  private Value condition(int depth) {
    if (depth == 0 || values.chance(60)) {
      return values.value(Type.BOOL, 2);
    }
    Value left = condition(depth - 1);
    Type type = values.chance(70) ? Type.BOOL : Type.I32;
    Label end = new Label("logic", new Parameter("t", type));
    Runnable right =
        () ->
            scope(
                () -> {
                  if (values.chance(50)) {
                    access();
                  }
                  out.jump(end, out.resize(condition(depth - 1), type.kind(), false));
                });
    Runnable decided = () -> out.jump(end, new Constant(type, random.nextInt(2)));
    out.block(end, () -> out.branch(left, right, decided));
    return out.compare(Comparison.NE, end.parameters().getFirst(), Constant.zero(type));
  }

  private void block(int depth) {
    Label end = label("end", random.nextInt(3));
    targets.add(end);
    out.block(
        end,
        () ->
            scope(
                () -> {
                  some(depth);
                  jump(end);
                }));
    targets.removeLast();
    values.pool.addAll(end.parameters());
  }

  /** A counter runs from anywhere towards a bound, so it may wrap or never get there. */
  private void loop(int depth) {
    Type type = Type.of(values.pick(RandomValues.INTEGERS));
    boolean up = values.chance(70);
    long stride = (values.chance(60) ? 1 : 1 + random.nextInt(5)) * (up ? 1L : -1L);
    Value start =
        values.chance(50)
            ? new Constant(type, up ? 0 : random.nextInt(9))
            : values.chance(50) ? values.constant(type) : values.value(type, 1);
    Value bound = out.compute(Arithmetic.ADD, start, stride * random.nextInt(6));
    Comparison test = values.pick(List.of(Comparison.values()).subList(1, 6));
    Arithmetic step =
        values.chance(85)
            ? Arithmetic.ADD
            : up ? Arithmetic.SHL : values.pick(List.of(Arithmetic.SAR, Arithmetic.SDIV));
    Parameter counter = new Parameter("i", type);
    Parameter second = new Parameter("j", Type.of(values.pick(RandomValues.INTEGERS)));
    Label head = new Label("head", counter, second);
    Label exit = label("exit", random.nextInt(2));
    boolean testFirst = values.chance(70);
    Consumer<Value> leave =
        at -> {
          Value goOn = up ? out.compare(test, at, bound) : out.compare(test, bound, at);
          out.branch(goOn, () -> {}, () -> scope(() -> jump(exit)));
        };
    Runnable body =
        () -> {
          values.pool.addAll(head.parameters());
          if (testFirst) {
            leave.accept(counter);
          }
          targets.add(exit);
          block(depth);
          some(depth);
          targets.removeLast();
          Value next = out.compute(step, counter, step == Arithmetic.ADD ? stride : 2);
          if (!testFirst) {
            leave.accept(next);
          }
          if (values.chance(15)) {
            out.when(condition(1), () -> out.jump(head, next, second));
          }
          Value other =
              values.chance(50) ? values.constant(second.type()) : values.value(second.type(), 1);
          print(second);
          out.jump(
              head,
              next,
              values.chance(70)
                  ? out.compute(
                      values.pick(List.of(Arithmetic.ADD, Arithmetic.SUB, Arithmetic.MUL)),
                      second,
                      other)
                  : other);
        };
    List<Value> initial = List.of(start, arguments(List.of(second)).getFirst());
    int unroll = values.pick(List.of(Loop.NO_HINT, Loop.NO_HINT, 1, 4, Loop.UNROLL_FULLY));
    out.block(exit, () -> out.loop(head, initial, unroll, () -> scope(body)));
    values.pool.addAll(exit.parameters());
  }

  private void access() {
    Buffer buffer = values.pick(buffers);
    Type type = values.chance(50) ? Type.I32 : values.type();
    Value pointer = address(buffer);
    if (buffer.space() == Space.CONSTANT || values.chance(50)) {
      values.pool.add(out.emit(new Op.Load(buffer.space(), 1), type, pointer));
      print(values.pool.getLast());
    } else {
      Value value =
          values.chance(30) ? values.constant(type) : values.definite(values.value(type, 1));
      out.emit(new Op.Store(buffer.space(), 1), Type.VOID, pointer, value);
    }
  }

  private Value address(Buffer buffer) {
    Value pointer = buffer.pointer();
    if (values.chance(10)) {
      Buffer other =
          values.pick(buffers.stream().filter(b -> b.space() == buffer.space()).toList());
      Value beside = out.pointerAdd(other.pointer(), Constant.i64(4L * random.nextInt(2)));
      pointer = out.select(values.value(Type.BOOL, 0), pointer, beside);
      print(
          out.compare(
              Comparison.EQ, pointer, values.chance(70) ? buffer.pointer() : Constant.NULL));
    } else if (values.chance(15)) {
      Value holder = out.addressOf(variable(Space.PRIVATE, 8, List.of()));
      out.emit(new Op.Store(Space.PRIVATE, 8), Type.VOID, holder, pointer);
      pointer = out.emit(new Op.Load(Space.PRIVATE, 8), Type.POINTER, holder);
    }
    if (buffer.indexed() && values.chance(70)) {
      Value index = out.compute(Arithmetic.AND, values.value(Type.I32, 0), 7);
      index = out.resize(out.compute(Arithmetic.ADD, index, random.nextInt(3)), Kind.I64, true);
      pointer =
          out.pointerAdd(pointer, out.compute(Arithmetic.MUL, index, values.chance(80) ? 4 : 8));
    }
    return out.pointerAdd(
        pointer, Constant.i64(values.chance(75) ? 4L * random.nextInt(4) : random.nextInt(16)));
  }

  private void rare() {
    Value number = values.value(Type.I32, 1);
    switch (entry ? random.nextInt(5) : random.nextInt(2)) {
      case 0 -> values.pool.add(out.emit(new Op.Native("reverse"), Type.I32, number));
      case 1 -> out.emit(Op.Synchronise.BARRIER, Type.VOID, Constant.i32(1));
      case 2 -> {
        Op add = new Op.Atomic(Op.Atomic.Update.ADD, Space.GLOBAL);
        values.pool.add(out.emit(add, Type.I32, address(buffers.getFirst()), number));
      }
      default -> {
        List<Value> operands = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
          operands.add(values.pick(buffers.subList(2, 4)).pointer());
        }
        operands.addAll(arguments(callee.parameters().subList(2, callee.parameters().size())));
        values.pool.add(out.emit(new Op.Call(callee), callee.resultType(), operands));
        print(values.pool.getLast());
      }
    }
  }

  private void assign(Scalar scalar, Value value) {
    out.emit(new Op.Store(Space.PRIVATE, 1), Type.VOID, out.addressOf(scalar.variable()), value);
  }

  private Value read(Scalar scalar) {
    return out.emit(new Op.Load(Space.PRIVATE, 1), scalar.type(), out.addressOf(scalar.variable()));
  }

  private void print(Value value) {
    out.emit(new Op.Print("%d"), Type.VOID, value);
  }
}
