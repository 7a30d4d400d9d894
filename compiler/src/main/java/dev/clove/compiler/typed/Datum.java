package dev.clove.compiler.typed;

import dev.clove.compiler.ir.Constant;

/** One scalar whose value is known at compile time. */
public sealed interface Datum {
  /** A number, or a pointer that was made from an integer. */
  record Bits(Constant value) implements Datum {}

  /** A pointer to {@code offset} bytes into a variable of the constant space. */
  record Address(Symbol symbol, long offset) implements Datum {}
}
