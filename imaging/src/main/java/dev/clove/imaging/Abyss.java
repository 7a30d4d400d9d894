package dev.clove.imaging;

/** What a filter sees beyond the bounds of its input. */
public enum Abyss {
  /** Zero: transparent black. */
  NONE,
  /** The nearest pixel of the edge. */
  CLAMP,
  /** The input, repeated. */
  LOOP,
  /** Opaque black. */
  BLACK,
  /** Opaque white. */
  WHITE
}
