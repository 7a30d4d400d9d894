package dev.clove.compiler.ir;

/**
 * What the source says beyond what it computes, for a device that checks kernels. A remark that has
 * a value gives its first operand. The optimiser drops them all before anything else.
 */
public sealed interface Remark extends Op.Extension {
  /** A declaration without a first value: whatever the variable held is forgotten. */
  record Declaration(Variable variable) implements Remark {
    @Override
    public String toString() {
      return "declare " + variable;
    }
  }

  /** {@code (pointer, I64 index)}: an element of an array that is part of a larger object. */
  record Subscript(long length) implements Remark {
    @Override
    public String toString() {
      return "subscript " + length;
    }
  }

  /** The remarks that need no more than their operands. */
  enum Plain implements Remark {
    /** {@code (value)}, which may be padding that nothing has written. */
    PADDING,
    /** {@code (image, I32 x, y, z, I32 is outside)}, before a pixel is read. */
    IMAGE_READ,
    IMAGE_WRITE,
    /**
     * {@code (event, local pointer, global pointer, I64 count, element bytes, global stride)},
     * before a work-item copies its share into local memory.
     */
    COPY_IN,
    COPY_OUT,
    /** The work-item has copied its share. */
    COPY_END,
    /** {@code (I32 count, pointer to events)}, before the barrier that waits for them. */
    WAIT
  }
}
