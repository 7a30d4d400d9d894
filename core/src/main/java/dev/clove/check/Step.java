package dev.clove.check;

import dev.clove.compiler.ir.Constant;
import java.util.function.LongBinaryOperator;

/**
 * One decoded instruction. Its operands are registers, and those that it lacks are register 0,
 * which holds a zero.
 */
final class Step {
  /** What a step does. Values are held as {@link Constant#bits} holds them. */
  enum Code {
    MOVE,
    ADD,
    SUB,
    MUL,
    SDIV,
    UDIV,
    SREM,
    UREM,
    AND,
    OR,
    XOR,
    SHL,
    SHR,
    SAR,
    SMIN,
    SMAX,
    EQ,
    NE,
    SLT,
    SLE,
    ULT,
    ULE,
    SELECT,
    ZERO_EXTEND,
    TRUTH_TO_MASK,
    FLOAT_ADD,
    FLOAT_SUB,
    FLOAT_MUL,
    FLOAT_DIV,
    FLOAT_FMA,
    FLOAT_SQRT,
    FLOAT_LT,
    FLOAT_LE,
    FLOAT_EQ,
    FLOAT_NE,
    DOUBLE_ADD,
    DOUBLE_SUB,
    DOUBLE_MUL,
    DOUBLE_DIV,
    DOUBLE_FMA,
    DOUBLE_SQRT,
    DOUBLE_LT,
    DOUBLE_LE,
    DOUBLE_EQ,
    DOUBLE_NE,
    NEGATE_REAL,
    ABSOLUTE_REAL,
    INT_TO_FLOAT,
    FLOAT_TO_INT,
    POINTER_ADD,
    POINTER_TO_INTEGER,
    INTEGER_TO_POINTER,
    /** A work-item function of the dimension, whose answers start at {@code target}. */
    QUERY,
    /** Any other function of up to two operands. */
    FUNCTION,
    JUMP,
    /** A jump backwards. */
    REPEAT,
    /** Jumps unless the operand is true. */
    BRANCH,
    CALL,
    /** A call from the user's code into a built-in function. */
    CALL_LIBRARY,
    RETURN,
    /** Moves a built-in function's result. */
    LIBRARY_RESULT,
    BARRIER,
    ACTION
  }

  /** What a step does to more than registers. */
  interface Action {
    void run(WorkItem item, Step step);
  }

  /** The site of a step inside a built-in function, whose faults are its caller's. */
  static final int IN_LIBRARY = -1;

  final Code code;
  final int site;
  int to;
  int a;
  int b;
  int c;

  /** The bits of a long that the result leaves spare, and likewise the first operand. */
  int spare;

  int operandSpare;

  /** Every bit of the result: a truth value has one. */
  long allBits = -1;

  int target;

  /** If it may wait, the registers that count the rounds of its loops, outermost first. */
  int[] rounds = {};

  LongBinaryOperator function = (left, _) -> left;
  Action action = (_, _) -> {};

  Step(Code code, int site) {
    this.code = code;
    this.site = site;
  }

  /** Whether it is a barrier, or a call that might reach one. */
  boolean mayWait() {
    return code == Code.BARRIER || code == Code.CALL || code == Code.CALL_LIBRARY;
  }
}
