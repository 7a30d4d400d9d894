package dev.clove.compiler.typed;

/** The library's functions that a {@link Term.Convert} to or from halves comes down to. */
public interface HalfRoutines {
  /** From the bits of that many halves to floats. */
  Routine decode(int width);

  /** From floats or doubles to the bits of the nearest halves. */
  Routine encode(Numeric from);

  /** From floats or doubles to the nearest halves, as floats. */
  Routine round(Numeric from);
}
