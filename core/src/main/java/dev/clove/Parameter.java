package dev.clove;

/** A parameter of a kernel. */
public sealed interface Parameter {
  /** Its name in the source. */
  String name();

  /** Its type as a message shows it, such as {@code global const float4*}. */
  String spelling();

  /** The address spaces into which a kernel's parameter can point. */
  enum Space {
    /** Memory that every work-item shares. The argument is a {@link Buffer} or null. */
    GLOBAL,
    /** Read-only memory. The argument is a {@link Buffer} or null. */
    CONSTANT,
    /** Memory that each work-group has to itself. The argument is a {@link Local}. */
    LOCAL
  }

  /** A scalar, a vector or a struct. */
  record OfValue(String name, String spelling, DataType type) implements Parameter {}

  /** A pointer. It is {@code readOnly} if it points to {@code const} or into the constant space. */
  record OfPointer(String name, String spelling, Space space, DataType element, boolean readOnly)
      implements Parameter {}

  /** An image. */
  record OfImage(String name, String spelling, ImageShape.Kind kind, boolean writable)
      implements Parameter {}

  /** A sampler. */
  record OfSampler(String name, String spelling) implements Parameter {}
}
