package dev.clove.cpu.jvm;

import static dev.clove.cpu.jvm.Descriptors.MATH;
import static dev.clove.cpu.jvm.Descriptors.box;
import static dev.clove.cpu.jvm.Descriptors.kind;
import static dev.clove.cpu.jvm.Descriptors.method;
import static dev.clove.cpu.jvm.Descriptors.primitive;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;

import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Prints scalar operations, from bytecodes and the JIT's intrinsics alone: a large method inlines
 * nothing else. Integer truth values take no branch, since the JIT throws compiled code away when a
 * branch first goes the other way.
 */
final class ScalarPrinter {
  private static final ClassDesc NATIVES = ClassDesc.of("dev.clove.compiler.runtime.Natives");

  private final Stack stack;
  private final CodeBuilder code;

  ScalarPrinter(Stack stack) {
    this.stack = stack;
    this.code = stack.code();
  }

  /** Turns the top of the stack into a {@code type} with the same bits. */
  static void bitcast(CodeBuilder code, LaneType type) {
    switch (type) {
      case FLOAT -> bitcast(code, type, "intBitsToFloat", LaneType.INT, type);
      case DOUBLE -> bitcast(code, type, "longBitsToDouble", LaneType.LONG, type);
      case INT -> bitcast(code, LaneType.FLOAT, "floatToRawIntBits", LaneType.FLOAT, type);
      default -> bitcast(code, LaneType.DOUBLE, "doubleToRawLongBits", LaneType.DOUBLE, type);
    }
  }

  private static void bitcast(
      CodeBuilder code, LaneType owner, String name, LaneType from, LaneType to) {
    code.invokestatic(box(owner), name, method(primitive(to), primitive(from)));
  }

  /** Pushes the result of {@code op}, which has {@code type}. */
  void compute(Op op, LaneType type, List<Operand> operands) {
    switch (op) {
      case Arithmetic arithmetic -> {
        stack.push(operands);
        arithmetic(arithmetic, type);
      }
      case Comparison comparison -> compare(comparison, operands.get(0), operands.get(1));
      case Conversion conversion -> {
        stack.push(operands);
        if (conversion == Conversion.BITCAST) {
          bitcast(code, type);
        } else {
          code.conversion(kind(operands.getFirst().type()), kind(type));
        }
      }
      case Op.Native(String name) -> {
        stack.push(operands);
        ClassDesc[] parameters =
            operands.stream().map(o -> primitive(o.type())).toArray(ClassDesc[]::new);
        code.invokestatic(NATIVES, name, method(primitive(type), parameters));
      }
      default -> select(type, operands.get(0), operands.get(1), operands.get(2));
    }
  }

  /** Applies {@code op} to the top of the stack. */
  void arithmetic(Arithmetic op, LaneType type) {
    switch (op) {
      case ADD, SUB, MUL, AND, OR, XOR -> operator(type, op.name());
      case SDIV, SREM, FADD, FSUB, FMUL, FDIV, FNEG -> operator(type, op.name().substring(1));
      case SHL, SHR, SAR -> {
        code.conversion(kind(type), TypeKind.INT);
        operator(type, op == Arithmetic.SHL ? "SHL" : op == Arithmetic.SHR ? "USHR" : "SHR");
      }
      case UDIV -> call(box(type), "divideUnsigned", type, 2);
      case UREM -> call(box(type), "remainderUnsigned", type, 2);
      case SMULHI -> call(MATH, "multiplyHigh", type, 2);
      case UMULHI -> call(MATH, "unsignedMultiplyHigh", type, 2);
      case SMIN -> call(MATH, "min", type, 2);
      case SMAX -> call(MATH, "max", type, 2);
      case FABS -> call(MATH, "abs", type, 1);
      case FMA -> call(MATH, "fma", type, 3);
      case CLZ, POPCOUNT ->
          code.invokestatic(
                  box(type),
                  op == Arithmetic.CLZ ? "numberOfLeadingZeros" : "bitCount",
                  method(CD_int, primitive(type)))
              .conversion(TypeKind.INT, kind(type));
      case SQRT, FLOOR, CEIL, RINT ->
          code.conversion(kind(type), TypeKind.DOUBLE)
              .invokestatic(MATH, op.name().toLowerCase(Locale.ROOT), method(CD_double, CD_double))
              .conversion(TypeKind.DOUBLE, kind(type));
      case UMIN, UMAX, MULADD -> throw new IllegalArgumentException(op + " was to be expanded");
    }
  }

  /** The bytecode of this name, such as IADD for ADD on ints. */
  private void operator(LaneType type, String name) {
    code.with(OperatorInstruction.of(Opcode.valueOf(type.name().charAt(0) + name)));
  }

  private void call(ClassDesc owner, String name, LaneType type, int arity) {
    ClassDesc[] parameters = Collections.nCopies(arity, primitive(type)).toArray(ClassDesc[]::new);
    code.invokestatic(owner, name, method(primitive(type), parameters));
  }

  /**
   * Pops two values of {@code type}, and jumps if their comparison comes out as {@code outcome}.
   */
  void jumpIf(boolean outcome, Comparison test, LaneType type, Label target) {
    boolean unsigned = test == Comparison.ULT || test == Comparison.ULE;
    String relation =
        switch (test) {
          case EQ, FEQ -> outcome ? "EQ" : "NE";
          case NE, FNE -> outcome ? "NE" : "EQ";
          case SLT, ULT, FLT -> outcome ? "LT" : "GE";
          case SLE, ULE, FLE -> outcome ? "LE" : "GT";
        };
    if (type == LaneType.INT && !unsigned) {
      code.branch(Opcode.valueOf("IF_ICMP" + relation), target);
    } else {
      order(type, unsigned);
      code.branch(Opcode.valueOf("IF" + relation), target);
    }
  }

  /** Pops two values, and pushes an int with the sign of their difference. A NaN gives 1. */
  private void order(LaneType type, boolean unsigned) {
    if (unsigned) {
      code.invokestatic(
          box(type), "compareUnsigned", method(CD_int, primitive(type), primitive(type)));
    } else {
      operator(type, type == LaneType.LONG ? "CMP" : "CMPG");
    }
  }

  private void compare(Comparison test, Operand left, Operand right) {
    LaneType type = left.type();
    if (type.kind().isFloat()) {
      stack.push(List.of(left, right));
      choose(no -> jumpIf(false, test, type, no), code::iconst_1, code::iconst_0);
      return;
    }
    boolean unsigned = test == Comparison.ULT || test == Comparison.ULE;
    for (Operand operand : List.of(left, right)) {
      stack.push(operand);
      code.conversion(kind(type), TypeKind.LONG);
      if (unsigned && type == LaneType.INT) {
        code.loadConstant(0xffff_ffffL).land();
      }
    }
    if (type == LaneType.INT) {
      code.lsub();
    } else {
      order(type, unsigned);
      code.i2l();
    }
    // The sign bit of the difference d, of d - 1, or of d | -d.
    switch (test) {
      case SLE, ULE -> code.lconst_1().lsub();
      case EQ, NE -> code.dup2().lneg().lor();
      default -> {}
    }
    code.loadConstant(Long.SIZE - 1).lushr().l2i();
    if (test == Comparison.EQ) {
      code.iconst_1().ixor();
    }
  }

  private void select(LaneType type, Operand condition, Operand whenTrue, Operand whenFalse) {
    if (type.kind().isFloat()) {
      stack.push(condition);
      choose(code::ifeq, () -> stack.push(whenTrue), () -> stack.push(whenFalse));
      return;
    }
    // f ^ ((t ^ f) & -c)
    stack.push(List.of(whenFalse, whenTrue, whenFalse));
    operator(type, "XOR");
    stack.push(condition);
    code.ineg().conversion(TypeKind.INT, kind(type));
    operator(type, "AND");
    operator(type, "XOR");
  }

  private void choose(Consumer<Label> jumpIfFalse, Runnable yes, Runnable no) {
    Label otherwise = code.newLabel();
    Label end = code.newLabel();
    jumpIfFalse.accept(otherwise);
    yes.run();
    code.goto_(end).labelBinding(otherwise);
    no.run();
    code.labelBinding(end);
  }
}
