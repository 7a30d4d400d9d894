package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.signature.KernelParameter;

/** Something that a pointer can point into. A kernel knows it by its place in a list. */
public sealed interface MemoryObject {
  /** What the null pointer points into: object 0, which is empty. */
  record Nothing() implements MemoryObject {}

  /** A buffer, image, struct or piece of local memory that argument {@code index} supplies. */
  record Passed(int index, KernelParameter parameter) implements MemoryObject {}

  /** A variable of the program. */
  record Declared(Variable variable) implements MemoryObject {}
}
