package dev.clove.cpu.jvm;

import static dev.clove.cpu.jvm.Descriptors.method;
import static dev.clove.cpu.jvm.Descriptors.primitive;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.cpu.lane.LaneOp.Simple;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Table;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Prints operations on vector registers as direct calls of the Vector API, with every species and
 * operator a constant. Only the vector path loads this class.
 */
final class VectorPrinter {
  static final ClassDesc VECTOR = Descriptors.of(Vector.class);
  static final ClassDesc MASK = Descriptors.of(VectorMask.class);
  static final ClassDesc SPECIES = Descriptors.of(VectorSpecies.class);

  private final Stack stack;
  private final CodeBuilder code;
  private final int bits;

  VectorPrinter(Stack stack) {
    this.stack = stack;
    this.code = stack.code();
    this.bits = stack.registerBits();
  }

  /** The Vector API's class for lanes of {@code kind}. */
  static ClassDesc type(Kind kind) {
    return Descriptors.of(
        switch (kind) {
          case BOOL, I8 -> ByteVector.class;
          case I16 -> ShortVector.class;
          case I32 -> IntVector.class;
          case I64, POINTER -> LongVector.class;
          case F32 -> FloatVector.class;
          case F64 -> DoubleVector.class;
        });
  }

  private static VectorSpecies<?> species(Kind kind, int bits) {
    VectorSpecies<?> widest =
        switch (kind) {
          case BOOL, I8 -> ByteVector.SPECIES_128;
          case I16 -> ShortVector.SPECIES_128;
          case I32 -> IntVector.SPECIES_128;
          case I64, POINTER -> LongVector.SPECIES_128;
          case F32 -> FloatVector.SPECIES_128;
          case F64 -> DoubleVector.SPECIES_128;
        };
    return widest.withShape(VectorShape.forBitSize(bits));
  }

  void pushSpecies(Kind kind, int size) {
    stack.constants().push(code, VectorSpecies.class, species(kind, size));
  }

  /**
   * Pushes an operand whose method is to be called. With the cast the JIT knows its class at once,
   * where it would otherwise guess from profiles that all vectors in the JVM share.
   */
  void pushReceiver(Operand vector) {
    stack.push(vector);
    if (vector instanceof Operand.Register && !vector.type().isScalar()) {
      castToExactClass(vector.type().kind(), bits, vector.type().isMask());
    }
  }

  void castToExactClass(Kind kind, int size, boolean mask) {
    VectorSpecies<?> species = species(kind, size);
    stack.constants().push(code, Class.class, mask ? species.maskType() : species.vectorType());
    code.swap()
        .invokevirtual(CD_Class, "cast", method(CD_Object, CD_Object))
        .checkcast(mask ? MASK : type(kind));
  }

  /** Pushes a literal or a table as an object that was made once. */
  void pushConstant(Operand constant) {
    LaneType type = constant.type();
    ClassDesc declared = type.isMask() ? MASK : type(type.kind());
    if (constant instanceof Literal && (type == LaneType.LONGS || !stack.constants().hasRoom())) {
      pushFresh(constant); // With longs, the JIT multiplies faster if it sees a mask of 32 bits.
    } else {
      stack.constants().push(code, declared, constant, () -> evaluate(constant));
    }
  }

  private Object evaluate(Operand constant) {
    LaneType type = constant.type();
    long[] lanes =
        IntStream.range(0, type.lanes(bits))
            .mapToLong(
                i -> constant instanceof Table t ? t.lanes().get(i) : ((Literal) constant).bits())
            .toArray();
    VectorShape shape = VectorShape.forBitSize(bits);
    int[] ints = IntStream.range(0, lanes.length).map(i -> (int) lanes[i]).toArray();
    Vector<?> integers =
        type.kind().bits() == Long.SIZE
            ? LongVector.fromArray(shape.withLanes(long.class), lanes, 0)
            : IntVector.fromArray(shape.withLanes(int.class), ints, 0);
    return type.isMask()
        ? integers.compare(VectorOperators.NE, 0)
        : type.kind().isFloat() ? integers.viewAsFloatingLanes() : integers;
  }

  /**
   * Pushes a constant as the result of an operation. Where paths meet, the JIT keeps a vector in a
   * register only if each of them computed it.
   */
  void pushFresh(Operand constant) {
    LaneType type = constant.type();
    if (constant instanceof Literal literal && type.isMask()) {
      pushSpecies(type.kind(), bits);
      code.loadConstant((int) literal.bits())
          .invokeinterface(SPECIES, "maskAll", method(MASK, CD_boolean));
    } else if (constant instanceof Literal literal) {
      simple(Simple.BROADCAST, type, new Literal(type.scalar(), literal.bits()));
    } else if (type.isMask()) {
      compute(Arithmetic.OR, type, List.of(constant, constant));
    } else {
      compute(Op.Compose.SELECT, type, List.of(new Literal(type.truth(), 0), constant, constant));
    }
  }

  void simple(Simple op, LaneType type, Operand operand) {
    if (op == Simple.BROADCAST) {
      pushSpecies(type.kind(), bits);
    }
    pushReceiver(operand);
    ClassDesc owner = type(type.kind());
    switch (op) {
      case BROADCAST ->
          code.invokestatic(owner, "broadcast", method(owner, SPECIES, primitive(type)));
      case FIRST_LANE ->
          code.iconst_0().invokevirtual(owner, "lane", method(primitive(type), CD_int));
      case ANY -> code.invokevirtual(MASK, "anyTrue", method(CD_boolean));
      case ALL -> code.invokevirtual(MASK, "allTrue", method(CD_boolean));
      case MASK_BITS -> code.invokevirtual(MASK, "toLong", method(CD_long));
      default -> throw new IllegalArgumentException(op + " is not on vectors");
    }
  }

  /** Pushes the result of {@code op}, which has {@code type}. */
  void compute(Op op, LaneType type, List<Operand> operands) {
    Operand first = operands.getFirst();
    switch (op) {
      case Arithmetic logic when type.isMask() -> {
        pushReceiver(first);
        stack.push(operands.get(1));
        code.invokevirtual(MASK, logic.name().toLowerCase(Locale.ROOT), method(MASK, MASK));
      }
      case Arithmetic product when product == Arithmetic.MUL && type == LaneType.LONGS ->
          multiplyLongs(operands);
      case Arithmetic arithmetic -> lanewise(arithmetic, type, operands);
      case Comparison test -> {
        pushReceiver(first);
        stack.constants().push(code, VectorOperators.Comparison.class, operator(test));
        stack.push(operands.get(1));
        ClassDesc comparison = Descriptors.of(VectorOperators.Comparison.class);
        code.invokevirtual(type(first.type().kind()), "compare", method(MASK, comparison, VECTOR));
        castMask(first.type().kind(), type.kind());
      }
      case Conversion conversion -> {
        if (conversion == Conversion.BITCAST) {
          stack.push(first);
          reinterpret(first.type().kind(), type.kind());
        } else {
          pushReceiver(first);
          convert(first.type().kind(), type.kind(), bits);
        }
      }
      default -> {
        pushReceiver(operands.get(2));
        stack.push(operands.get(1));
        pushMask(first, type.kind());
        code.invokevirtual(type(type.kind()), "blend", method(type(type.kind()), VECTOR, MASK));
      }
    }
  }

  /** C2 uses the fast 32-bit multiplication if it sees both factors masked or shifted down. */
  private void multiplyLongs(List<Operand> factors) {
    for (Operand factor : factors) {
      if (factor instanceof Literal(LaneType type, long value) && value >>> Integer.SIZE == 0) {
        lanewise(
            Arithmetic.SHR,
            type,
            List.of(new Literal(type, value << Integer.SIZE), Literal.ofLong(Integer.SIZE)));
        castToExactClass(Kind.I64, bits, false);
      } else {
        pushReceiver(factor);
      }
    }
    code.invokevirtual(type(Kind.I64), "mul", method(type(Kind.I64), VECTOR));
  }

  private void lanewise(Arithmetic op, LaneType type, List<Operand> operands) {
    Class<?> family =
        switch (operands.size()) {
          case 1 -> VectorOperators.Unary.class;
          case 2 -> VectorOperators.Binary.class;
          default -> VectorOperators.Ternary.class;
        };
    ClassDesc[] parameters = new ClassDesc[operands.size()];
    pushReceiver(operands.getFirst());
    stack.constants().push(code, family, operator(op));
    parameters[0] = Descriptors.of(family);
    for (int i = 1; i < parameters.length; i++) {
      stack.push(operands.get(i));
      parameters[i] = operands.get(i).type().isScalar() ? primitive(type) : VECTOR;
    }
    code.invokevirtual(type(type.kind()), "lanewise", method(type(type.kind()), parameters));
  }

  /** Pushes a mask for vectors of {@code kind}. The API tells those of floats and ints apart. */
  void pushMask(Operand mask, Kind kind) {
    if (mask instanceof Table(LaneType type, List<Long> lanes)) {
      // A mask object takes four instructions to load, and a comparison two.
      compute(
          Comparison.SLT,
          type,
          List.of(new Literal(type.vector(), 0), new Table(type.vector(), lanes)));
      castMask(type.kind(), kind);
    } else if (mask instanceof Operand.Register || !kind.isFloat()) {
      stack.push(mask);
      castMask(mask.type().kind(), kind);
    } else {
      stack
          .constants()
          .push(
              code,
              MASK,
              List.of(mask, kind),
              () -> ((VectorMask<?>) evaluate(mask)).cast(species(kind, bits)));
    }
  }

  private void castMask(Kind from, Kind to) {
    if (from != to) {
      castToExactClass(from, bits, true);
      pushSpecies(to, bits);
      code.invokevirtual(MASK, "cast", method(MASK, SPECIES));
    }
  }

  /** Takes the bits of the vector on the stack as lanes of another kind. */
  void reinterpret(Kind from, Kind to) {
    if (from != to) {
      String name = species(to, bits).elementType().getName();
      String method =
          "reinterpretAs" + Character.toUpperCase(name.charAt(0)) + name.substring(1) + "s";
      castToExactClass(from, bits, false);
      code.invokevirtual(VECTOR, method, method(type(to)));
      castToExactClass(to, bits, false);
    }
  }

  /** Makes the vector of {@code size} bits on the stack the low lanes of a register. */
  void pad(Kind kind, int size) {
    castToExactClass(kind, size, false);
    pushSpecies(kind, bits);
    code.iconst_0().invokevirtual(VECTOR, "reinterpretShape", method(VECTOR, SPECIES, CD_int));
    castToExactClass(kind, bits, false);
  }

  /** Converts the low lanes of the vector on the stack into a vector of {@code size} bits. */
  void convert(Kind from, Kind to, int size) {
    VectorOperators.Conversion<?, ?> cast =
        VectorOperators.Conversion.ofCast(
            species(from, bits).elementType(), species(to, bits).elementType());
    stack.constants().push(code, VectorOperators.Conversion.class, cast);
    pushSpecies(to, size);
    ClassDesc conversion = Descriptors.of(VectorOperators.Conversion.class);
    code.iconst_0()
        .invokevirtual(VECTOR, "convertShape", method(VECTOR, conversion, SPECIES, CD_int));
    castToExactClass(to, size, false);
  }

  /** 64-bit lanes move as pairs of ints, which every machine can shuffle. */
  void shuffle(Operand vector, List<Integer> sources) {
    Kind kind = vector.type().kind();
    int parts = kind.bits() / Integer.SIZE;
    Kind moved = parts == 1 ? kind : Kind.I32;
    int[] lanes =
        IntStream.range(0, sources.size() * parts)
            .map(i -> sources.get(i / parts) * parts + i % parts)
            .toArray();
    VectorShuffle<?> shuffle = species(moved, bits).shuffleFromValues(lanes);
    pushReceiver(vector);
    reinterpret(kind, moved);
    stack.constants().push(code, VectorShuffle.class, shuffle);
    code.invokevirtual(
        type(moved), "rearrange", method(type(moved), Descriptors.of(VectorShuffle.class)));
    reinterpret(moved, kind);
  }

  private static VectorOperators.Operator operator(Arithmetic op) {
    return switch (op) {
      case ADD, FADD -> VectorOperators.ADD;
      case SUB, FSUB -> VectorOperators.SUB;
      case MUL, FMUL -> VectorOperators.MUL;
      case FDIV -> VectorOperators.DIV;
      case AND -> VectorOperators.AND;
      case OR -> VectorOperators.OR;
      case XOR -> VectorOperators.XOR;
      case SHL -> VectorOperators.LSHL;
      case SHR -> VectorOperators.LSHR;
      case SAR -> VectorOperators.ASHR;
      case SMIN -> VectorOperators.MIN;
      case SMAX -> VectorOperators.MAX;
      case UMIN -> VectorOperators.UMIN;
      case UMAX -> VectorOperators.UMAX;
      case CLZ -> VectorOperators.LEADING_ZEROS_COUNT;
      case POPCOUNT -> VectorOperators.BIT_COUNT;
      case FNEG -> VectorOperators.NEG;
      case FABS -> VectorOperators.ABS;
      case SQRT -> VectorOperators.SQRT;
      case FMA -> VectorOperators.FMA;
      case SDIV, UDIV, SREM, UREM, SMULHI, UMULHI, FLOOR, CEIL, RINT, MULADD ->
          throw new IllegalArgumentException(op + " was to be expanded");
    };
  }

  private static VectorOperators.Comparison operator(Comparison test) {
    return switch (test) {
      case EQ, FEQ -> VectorOperators.EQ;
      case NE, FNE -> VectorOperators.NE;
      case SLT, FLT -> VectorOperators.LT;
      case SLE, FLE -> VectorOperators.LE;
      case ULT -> VectorOperators.ULT;
      case ULE -> VectorOperators.ULE;
    };
  }
}
