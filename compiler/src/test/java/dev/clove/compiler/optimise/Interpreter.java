package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Remark;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs a function for one work-item, and records all that it does that can be seen. */
final class Interpreter {
  /** The global id as a device would bring it in. */
  enum Item implements Op.Extension {
    ID;

    @Override
    public Facts facts(Type type, List<Facts> operands) {
      return new Facts(0, Integer.MAX_VALUE, 0);
    }
  }

  /** The function ran for too long. */
  static final class Exhausted extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** An object in memory. Pointers are kept beside its bytes. */
  static final class Storage {
    final byte[] bytes;
    final Map<Long, Object> pointers = new HashMap<>();

    Storage(byte[] bytes) {
      this.bytes = bytes;
    }
  }

  record Pointer(Storage storage, long offset) {}

  /** Sees each number that is computed. */
  interface Observer {
    void see(Value value, long[] components);
  }

  final List<String> trace = new ArrayList<>();
  private final long id;
  private final Observer observer;
  private final Map<Variable, Storage> shared = new HashMap<>();
  private int steps;

  Interpreter(long id, int steps, Observer observer) {
    this.id = id;
    this.steps = steps;
    this.observer = observer;
  }

  /** Takes and gives a {@code long[]} for each number and a {@link Pointer} for each pointer. */
  Object call(Function function, List<Object> arguments) {
    Frame frame = new Frame();
    frame.bind(function.parameters(), arguments);
    Jump exit = frame.run(function.body());
    return exit == null || exit.arguments().isEmpty()
        ? null
        : frame.get(exit.arguments().getFirst());
  }

  private final class Frame {
    private final Map<Value, Object> values = new HashMap<>();
    private final Map<Variable, Storage> variables = new HashMap<>();

    Object get(Value value) {
      if (!(value instanceof Constant constant)) {
        return Objects.requireNonNull(values.get(value));
      }
      long[] components = new long[value.type().width()];
      Arrays.fill(components, constant.bits());
      return value.type().equals(Type.POINTER) ? new Pointer(null, 0) : components;
    }

    List<Object> get(List<Value> list) {
      return list.stream().map(this::get).toList();
    }

    void set(Value value, Object content) {
      values.put(value, content);
      if (content instanceof long[] components) {
        observer.see(value, components);
      }
    }

    void bind(List<Parameter> parameters, List<Object> arguments) {
      for (int i = 0; i < parameters.size(); i++) {
        set(parameters.get(i), arguments.get(i));
      }
    }

    /** Returns the jump that leaves the body, or null if control falls through. */
    Jump run(List<Statement> body) {
      for (Statement statement : body) {
        if (steps-- == 0) {
          throw new Exhausted();
        }
        Jump leaving =
            switch (statement) {
              case Instruction instruction -> {
                List<Object> operands = get(instruction.operands());
                set(instruction, execute(instruction, operands));
                yield null;
              }
              case If branch ->
                  run(
                      ((long[]) get(branch.condition()))[0] != 0
                          ? branch.then()
                          : branch.otherwise());
              case Block block -> {
                Jump jump = run(block.body());
                yield arrives(jump, block.end()) ? null : jump;
              }
              case Loop loop -> {
                Jump jump = new Jump(loop.head(), loop.initial());
                while (arrives(jump, loop.head())) {
                  jump = run(loop.body());
                }
                yield jump;
              }
              case Jump jump -> jump;
            };
        if (leaving != null) {
          return leaving;
        }
      }
      return null;
    }

    private boolean arrives(Jump jump, Label label) {
      boolean arrives = jump != null && jump.target().equals(label);
      if (arrives) {
        bind(label.parameters(), get(jump.arguments()));
      }
      return arrives;
    }

    private Object execute(Instruction instruction, List<Object> operands) {
      Type type = instruction.type();
      Object first = operands.isEmpty() ? null : operands.getFirst();
      return switch (instruction.op()) {
        case Comparison op when first instanceof Pointer ->
            new long[] {first.equals(operands.get(1)) == (op == Comparison.EQ) ? 1 : 0};
        case Arithmetic _, Comparison _, Conversion _ -> componentWise(instruction, operands);
        case Compose.SELECT -> select((long[]) first, operands.get(1), operands.get(2));
        case Compose.BUILD -> operands.stream().mapToLong(part -> ((long[]) part)[0]).toArray();
        case Compose.POINTER_ADD -> {
          Pointer pointer = (Pointer) first;
          yield new Pointer(pointer.storage(), pointer.offset() + ((long[]) operands.get(1))[0]);
        }
        case Op.Extract extract -> new long[] {((long[]) first)[extract.component()]};
        case Op.AddressOf(Variable variable) ->
            new Pointer(
                (variable.space() == Space.PRIVATE ? variables : shared)
                    .computeIfAbsent(variable, Interpreter::allocate),
                0);
        case Op.Load _ -> load((Pointer) first, type);
        case Op.Store _ -> {
          store((Pointer) first, instruction.operand(1).type().kind(), operands.get(1));
          yield null;
        }
        case Op.Atomic atomic when atomic.update() == Op.Atomic.Update.ADD -> {
          long[] old = (long[]) load((Pointer) first, type);
          store((Pointer) first, type.kind(), new long[] {old[0] + ((long[]) operands.get(1))[0]});
          yield old;
        }
        case Remark _ -> first;
        case Op.Call call -> call(call.callee(), operands);
        case Op.Native _ -> new long[] {Integer.reverse((int) ((long[]) first)[0])};
        case Item _, Op.WorkItem _ -> new long[] {id};
        case Op.Print _, Op.Synchronise _ -> {
          Kind kind = instruction.operand(0).type().kind();
          trace.add(
              Arrays.stream((long[]) first)
                  .mapToObj(bits -> kind.isFloat() ? "" + Arithmetics.real(kind, bits) : "" + bits)
                  .toList()
                  .toString());
          yield null;
        }
        default -> throw new UnsupportedOperationException(instruction.toString());
      };
    }
  }

  private static long[] componentWise(Instruction instruction, List<Object> operands) {
    long[] a = (long[]) operands.getFirst();
    long[] b = (long[]) operands.get(Math.min(1, operands.size() - 1));
    long[] c = (long[]) operands.getLast();
    Kind from = instruction.operand(0).type().kind();
    long[] result = new long[a.length];
    Arrays.setAll(
        result,
        i ->
            Arithmetics.apply(instruction.op(), from, instruction.type().kind(), a[i], b[i], c[i]));
    return result;
  }

  private static Object select(long[] condition, Object a, Object b) {
    if (condition.length == 1) {
      return condition[0] != 0 ? a : b;
    }
    long[] result = new long[condition.length];
    Arrays.setAll(result, i -> ((long[]) (condition[i] != 0 ? a : b))[i]);
    return result;
  }

  private static Storage allocate(Variable variable) {
    Storage storage = new Storage(new byte[(int) variable.bytes()]);
    for (Variable.Entry entry : variable.content()) {
      Constant value = ((Variable.Scalar) entry).value();
      store(new Pointer(storage, entry.offset()), value.type().kind(), new long[] {value.bits()});
    }
    return storage;
  }

  private static Object load(Pointer from, Type type) {
    if (type.equals(Type.POINTER)) {
      return from.storage().pointers.getOrDefault(from.offset(), new Pointer(null, 0));
    }
    int size = type.kind().bytes();
    long[] components = new long[type.width()];
    for (int i = 0; i < type.bytes(); i++) {
      long part = from.storage().bytes[Math.toIntExact(from.offset() + i)] & 0xFFL;
      components[i / size] |= part << (8 * (i % size));
    }
    return Arrays.stream(components).map(type.kind()::normalise).toArray();
  }

  private static void store(Pointer to, Kind kind, Object value) {
    if (!(value instanceof long[] components)) {
      to.storage().pointers.put(to.offset(), value);
      return;
    }
    int size = kind.bytes();
    for (int i = 0; i < components.length * size; i++) {
      to.storage().bytes[Math.toIntExact(to.offset() + i)] =
          (byte) (components[i / size] >> (8 * (i % size)));
    }
  }
}
