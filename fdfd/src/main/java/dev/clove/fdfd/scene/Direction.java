package dev.clove.fdfd.scene;

/** One way along an axis. */
public enum Direction {
  PLUS_X,
  MINUS_X,
  PLUS_Y,
  MINUS_Y,
  PLUS_Z,
  MINUS_Z;

  /** The axis that it runs along. */
  public Axis axis() {
    return Axis.values()[ordinal() / 2];
  }

  /** 1 towards larger coordinates, and -1 towards smaller ones. */
  public int sign() {
    return ordinal() % 2 == 0 ? 1 : -1;
  }

  /** Such as {@code +x}. */
  @Override
  public String toString() {
    return (sign() > 0 ? "+" : "-") + axis();
  }
}
