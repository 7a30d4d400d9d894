package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Function;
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
import dev.clove.compiler.ir.Rewriter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.optimise.Folder;
import dev.clove.compiler.signature.KernelSignature;
import dev.clove.cpu.prepare.Inputs.Property;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Splits each pointer into an object and an offset, and reads the parameters from the inputs.
 * Folding then traces most objects to constants. As an integer, a pointer is its object's address
 * plus its offset. In memory it counts from the object's own zone, which names the object even
 * where buffers overlap.
 */
final class PointerLowering extends Rewriter {
  private static final Constant START = Constant.i64(0);

  private final List<MemoryObject> objects = new ArrayList<>(List.of(new MemoryObject.Nothing()));
  private final Map<Variable, Integer> numbers = new HashMap<>();

  /** The object of each original pointer. {@link #map} gives its offset. */
  private final Map<Value, Value> objectOf = new HashMap<>();

  private int argumentWords;

  PointerLowering() {
    super(new Folder());
    objectOf.put(Constant.NULL, Constant.i32(0));
    bind(Constant.NULL, START);
  }

  List<MemoryObject> objects() {
    return List.copyOf(objects);
  }

  Inputs inputs() {
    return new Inputs(argumentWords, objects.size());
  }

  /** The kernel without pointers or parameters. */
  Function lower(Function kernel, KernelSignature signature) {
    Label exit = declare(kernel.exit());
    List<Statement> body =
        out.region(
            () -> {
              for (int i = 0; i < kernel.parameters().size(); i++) {
                Parameter parameter = kernel.parameters().get(i);
                if (isPointer(parameter)) {
                  bind(parameter, point(parameter, Constant.i32(objects.size()), START));
                  objects.add(new MemoryObject.Passed(i, signature.parameters().get(i)));
                } else {
                  bind(parameter, readArgument(parameter.type()));
                }
              }
              copy(kernel.body());
            });
    return new Function(kernel.name(), List.of(), exit, body);
  }

  private Value readArgument(Type type) {
    List<Value> components = new ArrayList<>();
    for (int i = 0; i < type.width(); i++) {
      Op input = new DeviceOp.Input(Inputs.ARGUMENTS + argumentWords++, Facts.unknown(type.kind()));
      components.add(out.emit(input, type.component()));
    }
    return out.build(components);
  }

  @Override
  protected Value instruction(Instruction in) {
    return switch (in.op()) {
      case Op.AddressOf(Variable variable) -> point(in, Constant.i32(number(variable)), START);
      case Compose op when op == Compose.POINTER_ADD ->
          point(
              in,
              object(in.operand(0)),
              out.compute(Arithmetic.ADD, map(in.operand(0)), map(in.operand(1))));
      case Compose op when op == Compose.SELECT && isPointer(in) -> {
        Value condition = map(in.operand(0));
        yield point(
            in,
            out.select(condition, object(in.operand(1)), object(in.operand(2))),
            out.select(condition, map(in.operand(1)), map(in.operand(2))));
      }
      case Conversion op when op == Conversion.POINTER_TO_INTEGER -> plain(in.operand(0));
      case Conversion op when op == Conversion.INTEGER_TO_POINTER ->
          fromAddress(in, map(in.operand(0)));
      case Comparison op when isPointer(in.operand(0)) -> compare(op, in.operand(0), in.operand(1));
      case Op.Load load when isPointer(in) ->
          fromAddress(in, access(new DeviceOp.Read(load.space()), Type.I64, in));
      case Op.Load load -> access(new DeviceOp.Read(load.space()), in.type(), in);
      case Op.Store store when isPointer(in.operand(1)) -> {
        List<Value> operands = split(in.operands());
        Value word = out.compute(Arithmetic.ADD, zoneOf(operands.get(2)), operands.get(3));
        yield out.emit(
            new DeviceOp.Write(store.space()), in.type(), operands.get(0), operands.get(1), word);
      }
      case Op.Store store -> access(new DeviceOp.Write(store.space()), in.type(), in);
      case Op.Atomic atomic ->
          access(new DeviceOp.Update(atomic.update(), atomic.space()), in.type(), in);
      case Op.ImageQuery query ->
          out.emit(
              new DeviceOp.Describe(Property.valueOf(query.name())),
              Type.I32,
              object(in.operand(0)));
      default -> out.emit(in.op(), in.type(), in.operands().stream().map(this::plain).toList());
    };
  }

  private Value access(DeviceOp.Access op, Type type, Instruction original) {
    List<Value> operands = new ArrayList<>(split(original.operands().subList(0, 1)));
    original.operands().stream().skip(1).map(this::plain).forEach(operands::add);
    return out.emit(op, type, operands);
  }

  private Value compare(Comparison op, Value left, Value right) {
    if (!object(left).equals(object(right))) {
      return out.compare(op, plain(left), plain(right));
    }
    Comparison signed =
        op == Comparison.ULT ? Comparison.SLT : op == Comparison.ULE ? Comparison.SLE : op;
    return out.compare(signed, map(left), map(right));
  }

  /** The copy of a value, with a pointer as its integer. */
  private Value plain(Value original) {
    return isPointer(original)
        ? out.compute(Arithmetic.ADD, address(object(original)), map(original))
        : map(original);
  }

  private Value address(Value object) {
    return object.equals(Constant.i32(0))
        ? START
        : out.emit(new DeviceOp.Describe(Property.ADDRESS), Type.I64, object);
  }

  private Value fromAddress(Value original, Value address) {
    Value object = out.emit(new DeviceOp.ObjectAt(), Type.I32, address);
    Value ownZones = Constant.i64(Inputs.SHARED_ZONES - Inputs.ZONE / 2);
    Value start =
        out.select(out.compare(Comparison.SLT, address, ownZones), zoneOf(object), address(object));
    return point(original, object, out.compute(Arithmetic.SUB, address, start));
  }

  private Value zoneOf(Value object) {
    return out.compute(Arithmetic.MUL, out.resize(object, Kind.I64, true), Inputs.ZONE);
  }

  private Value point(Value original, Value object, Value offset) {
    objectOf.put(original, object);
    return offset;
  }

  private Value object(Value pointer) {
    return Objects.requireNonNull(objectOf.get(pointer));
  }

  private int number(Variable variable) {
    Integer known = numbers.get(variable);
    if (known != null) {
      return known;
    }
    int number = objects.size();
    numbers.put(variable, number);
    objects.add(new MemoryObject.Declared(variable));
    for (Variable.Entry entry : variable.content()) {
      if (entry instanceof Variable.Pointer pointer) {
        number(pointer.target().get());
      }
    }
    return number;
  }

  @Override
  public Label declare(Label original) {
    List<Parameter> parameters = new ArrayList<>();
    for (Parameter parameter : original.parameters()) {
      if (isPointer(parameter)) {
        parameters.add(new Parameter(parameter.name() + ".object", Type.I32));
        objectOf.put(parameter, parameters.getLast());
      }
      parameters.add(
          new Parameter(parameter.name(), isPointer(parameter) ? Type.I64 : parameter.type()));
      bind(parameter, parameters.getLast());
    }
    Label copy = new Label(original.name(), parameters);
    bind(original, copy);
    return copy;
  }

  @Override
  protected void loop(Loop original) {
    List<Value> initial = split(original.initial());
    out.loop(declare(original.head()), initial, original.unroll(), () -> copy(original.body()));
  }

  @Override
  protected void jump(Jump original) {
    out.add(new Jump(map(original.target()), split(original.arguments())));
  }

  /** The copies of values, with each pointer as its object and its offset. */
  private List<Value> split(List<Value> originals) {
    List<Value> parts = new ArrayList<>();
    for (Value original : originals) {
      if (isPointer(original)) {
        parts.add(object(original));
      }
      parts.add(map(original));
    }
    return parts;
  }

  private static boolean isPointer(Value value) {
    return value.type().kind() == Kind.POINTER;
  }
}
