package dev.clove.compiler.signature;

import dev.clove.compiler.ir.Space;

/**
 * One parameter of a kernel.
 *
 * @param spelling its type as a message shows it, such as {@code global const float4*}
 */
public record KernelParameter(String name, String spelling, Shape shape) {
  /** What kind of argument it takes. */
  public sealed interface Shape {}

  /**
   * A scalar, vector or struct. In the IR a struct is a constant-space pointer to its bytes, and
   * the others are themselves.
   */
  public record ByValue(DataType type) implements Shape {}

  /** A pointer. It is {@code readOnly} if it points to {@code const} or into the constant space. */
  public record Pointer(Space space, DataType element, boolean readOnly) implements Shape {}

  /**
   * An image, whose {@code type} is a name such as {@code image2d_t}. In the IR it is a pointer.
   */
  public record Image(String type, boolean writable) implements Shape {}

  /** A sampler. In the IR it is an I32 of {@code CLK_*} flags. */
  public record Sampler() implements Shape {}
}
