package dev.clove.compiler.ir;

/** An operand. Constants are equal by content, and other values by identity. */
public sealed interface Value permits Constant, Parameter, Instruction {
  Type type();
}
