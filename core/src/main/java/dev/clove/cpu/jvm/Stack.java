package dev.clove.cpu.jvm;

import static dev.clove.cpu.jvm.Descriptors.FRAME;
import static dev.clove.cpu.jvm.Descriptors.SEGMENT;
import static dev.clove.cpu.jvm.Descriptors.method;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_long;

import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Input;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * Moves a routine's operands to and from the JVM's stack. What comes from the frame is read once,
 * on entry, ahead of the loop over batches.
 */
final class Stack {
  static final int FRAME_SLOT = 0;

  private final CodeBuilder code;
  private final Constants constants;
  private final int registerBits;
  private final int itemSlot;
  private final Locals locals;
  private final Map<Operand, Integer> inputs = new HashMap<>();
  private final Map<Operand, Integer> objects = new HashMap<>();
  private final Map<LaneType, Integer> arrays = new HashMap<>();

  Stack(CodeBuilder code, Constants constants, int registerBits, int itemSlot, List<Step> routine) {
    this.code = code;
    this.constants = constants;
    this.registerBits = registerBits;
    this.itemSlot = itemSlot;
    locals = new Locals(routine, code);
    Step.walk(routine, this::preload);
  }

  CodeBuilder code() {
    return code;
  }

  Constants constants() {
    return constants;
  }

  int registerBits() {
    return registerBits;
  }

  private void preload(Step step) {
    for (Operand operand : step.operands()) {
      if (operand instanceof Input input && !inputs.containsKey(input)) {
        pushInput(Literal.ofInt(input.index()), input.type());
        inputs.put(input, keep(Descriptors.kind(input.type())));
      }
    }
    if (!(step instanceof Step.Assign(Register result, LaneOp op, List<Operand> operands))) {
      return;
    }
    switch (op) {
      case LaneOp.Access _ -> {
        if (operands.getFirst() instanceof Literal object && !objects.containsKey(object)) {
          pushObject(object);
          objects.put(object, keep(TypeKind.REFERENCE));
        }
      }
      case LaneOp.Fill _ -> preloadArray(Objects.requireNonNull(result).type().scalar());
      case LaneOp.Spill _ -> preloadArray(operands.get(1).type().scalar());
      default -> {}
    }
  }

  private void preloadArray(LaneType scalar) {
    if (!arrays.containsKey(scalar)) {
      String field = scalar.vector().name().toLowerCase(Locale.ROOT);
      code.aload(FRAME_SLOT).getfield(FRAME, field, Descriptors.primitive(scalar).arrayType());
      arrays.put(scalar, keep(TypeKind.REFERENCE));
    }
  }

  /** Pops into a new local, and returns its slot. */
  int keep(TypeKind kind) {
    int slot = code.allocateLocal(kind);
    code.storeLocal(kind, slot);
    return slot;
  }

  void push(Operand operand) {
    TypeKind kind = Descriptors.kind(operand.type());
    switch (operand) {
      case Register register -> code.loadLocal(kind, locals.slot(register));
      case Input input -> code.loadLocal(kind, Objects.requireNonNull(inputs.get(input)));
      case Operand.Item _ -> code.loadLocal(kind, itemSlot);
      case Literal(LaneType type, long bits) when type.isScalar() -> {
        switch (type) {
          case INT -> code.loadConstant((int) bits);
          case LONG -> code.loadConstant(bits);
          default -> pushReal(type, bits);
        }
      }
      case Literal _, Operand.Table _ -> new VectorPrinter(this).pushConstant(operand);
    }
  }

  /** The constant pool does not keep a NaN's bits. */
  private void pushReal(LaneType type, long bits) {
    double value =
        type == LaneType.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    if (Double.isNaN(value)) {
      push(new Literal(type == LaneType.FLOAT ? LaneType.INT : LaneType.LONG, bits));
      ScalarPrinter.bitcast(code, type);
    } else if (type == LaneType.FLOAT) {
      code.loadConstant((float) value);
    } else {
      code.loadConstant(value);
    }
  }

  void push(List<Operand> operands) {
    operands.forEach(this::push);
  }

  void pop(Register register) {
    code.storeLocal(Descriptors.kind(register.type()), locals.slot(register));
  }

  void pushInput(Operand index, LaneType type) {
    code.aload(FRAME_SLOT).getfield(FRAME, "inputs", CD_long.arrayType());
    push(index);
    code.laload();
    if (type.kind().bits() == Integer.SIZE) {
      code.l2i();
    }
    if (type.kind().isFloat()) {
      ScalarPrinter.bitcast(code, type);
    }
  }

  /** Pushes the frame's array for lanes of {@code type}. */
  void pushArray(LaneType type) {
    code.aload(Objects.requireNonNull(arrays.get(type.scalar())));
  }

  /**
   * Pushes an object's segment. The cast tells the JIT that it is native memory, which it cannot
   * learn from the JDK's profiles once other code has used heap segments.
   */
  void pushObject(Operand object) {
    Integer slot = objects.get(object);
    if (slot != null) {
      code.aload(slot);
      return;
    }
    constants.push(code, Class.class, MemorySegment.NULL.getClass());
    code.aload(FRAME_SLOT).getfield(FRAME, "objects", SEGMENT.arrayType());
    push(object);
    code.aaload().invokevirtual(CD_Class, "cast", method(CD_Object, CD_Object)).checkcast(SEGMENT);
  }
}
