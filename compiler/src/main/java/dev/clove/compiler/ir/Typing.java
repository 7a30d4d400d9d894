package dev.clove.compiler.ir;

import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The types that each operation takes and gives. */
final class Typing {
  private static final Set<Integer> VECTOR_WIDTHS = Set.of(2, 3, 4, 8, 16);
  private static final Set<Type> NATIVE = Set.of(Type.I32, Type.I64, Type.F32, Type.F64);

  private Typing() {}

  static List<Type> types(List<? extends Value> values) {
    return values.stream().map(Value::type).toList();
  }

  static boolean exists(Type type) {
    return type.width() == 1
        || type.equals(Type.VOID)
        || (VECTOR_WIDTHS.contains(type.width()) && type.kind() != Kind.POINTER);
  }

  /** Whether the instruction's operands and result have types that its operation allows. */
  static boolean holds(Instruction instruction) {
    Type result = instruction.type();
    List<Type> operands = types(instruction.operands());
    int count = operands.size();
    Type first = count == 0 ? Type.VOID : operands.getFirst();
    boolean givesNothing = result.equals(Type.VOID);
    return switch (instruction.op()) {
      case Op.Arithmetic op -> repeats(operands, op.arity(), result) && takes(op, result.kind());
      case Op.Comparison op ->
          repeats(operands, 2, first)
              && result.equals(first.withKind(Kind.BOOL))
              && takes(op, first.kind());
      case Op.Conversion op ->
          count == 1
              && first.width() == result.width()
              && converts(op, first.kind(), result.kind());
      case Op.Compose.SELECT ->
          operands.equals(List.of(Type.BOOL, result, result))
              || operands.equals(List.of(result.withKind(Kind.BOOL), result, result));
      case Op.Compose.BUILD ->
          result.isVector() && repeats(operands, result.width(), result.component());
      case Op.Compose.POINTER_ADD ->
          result.equals(Type.POINTER) && operands.equals(List.of(Type.POINTER, Type.I64));
      case Op.Extract(int component) ->
          count == 1
              && first.isVector()
              && result.equals(first.component())
              && component >= 0
              && component < first.width();
      case Op.AddressOf _ -> count == 0 && result.equals(Type.POINTER);
      case Op.Load _ -> repeats(operands, 1, Type.POINTER) && result.kind() != Kind.BOOL;
      case Op.Store _ ->
          givesNothing
              && count == 2
              && first.equals(Type.POINTER)
              && operands.getLast().kind() != Kind.BOOL;
      case Op.Atomic atomic ->
          (result.equals(Type.I32) || result.equals(Type.I64))
              && operands.equals(
                  atomic.update() == Op.Atomic.Update.COMPARE_EXCHANGE
                      ? List.of(Type.POINTER, result, result)
                      : List.of(Type.POINTER, result));
      case Op.Synchronise _ -> givesNothing && repeats(operands, 1, Type.I32);
      case Op.WorkItem query ->
          query == Op.WorkItem.WORK_DIM
              ? count == 0 && result.equals(Type.I32)
              : repeats(operands, 1, Type.I32) && result.equals(Type.I64);
      case Op.ImageQuery _ -> repeats(operands, 1, Type.POINTER) && result.equals(Type.I32);
      case Op.Call(Function callee) ->
          operands.equals(types(callee.parameters())) && result.equals(callee.resultType());
      case Op.Native _ -> NATIVE.contains(result) && NATIVE.containsAll(operands);
      case Op.Print _ -> givesNothing;
      case Op.Extension _ -> true;
    };
  }

  private static boolean repeats(List<Type> operands, int count, Type type) {
    return operands.equals(Collections.nCopies(count, type));
  }

  private static boolean takes(Op.Arithmetic op, Kind kind) {
    return switch (op) {
      case AND, OR, XOR -> kind.isInteger() || kind == Kind.BOOL;
      case ADD, SUB, MUL, SDIV, UDIV, SREM, UREM, SMULHI, UMULHI -> kind.isInteger();
      case SHL, SHR, SAR, SMIN, SMAX, UMIN, UMAX, CLZ, POPCOUNT -> kind.isInteger();
      case FADD, FSUB, FMUL, FDIV, FNEG, FABS, SQRT, FLOOR, CEIL, RINT, FMA, MULADD ->
          kind.isFloat();
    };
  }

  private static boolean takes(Op.Comparison op, Kind kind) {
    return switch (op) {
      case EQ, NE -> !kind.isFloat();
      case SLT, SLE, ULT, ULE -> kind.isInteger() || kind == Kind.POINTER;
      case FEQ, FNE, FLT, FLE -> kind.isFloat();
    };
  }

  private static boolean converts(Op.Conversion op, Kind from, Kind to) {
    return switch (op) {
      case TRUNCATE -> from.isInteger() && to.isInteger() && to.bits() < from.bits();
      case SIGN_EXTEND, ZERO_EXTEND ->
          (from.isInteger() || from == Kind.BOOL) && to.isInteger() && to.bits() > from.bits();
      case SIGNED_TO_FLOAT, UNSIGNED_TO_FLOAT ->
          (from == Kind.I32 || from == Kind.I64) && to.isFloat();
      case FLOAT_TO_SIGNED, FLOAT_TO_UNSIGNED ->
          from.isFloat() && (to == Kind.I32 || to == Kind.I64);
      case FLOAT_RESIZE -> from.isFloat() && to.isFloat() && from != to;
      case BITCAST ->
          from.bits() == to.bits()
              && ((from.isFloat() && to.isInteger()) || (from.isInteger() && to.isFloat()));
      case POINTER_TO_INTEGER -> from == Kind.POINTER && to == Kind.I64;
      case INTEGER_TO_POINTER -> from == Kind.I64 && to == Kind.POINTER;
    };
  }
}
