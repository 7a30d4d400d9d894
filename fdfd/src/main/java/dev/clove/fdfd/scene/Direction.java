package dev.clove.fdfd.scene;

/** One way along an axis. */
public enum Direction {
  /** Towards greater x. */
  PLUS_X,
  /** Towards lesser x. */
  MINUS_X,
  /** Towards greater y. */
  PLUS_Y,
  /** Towards lesser y. */
  MINUS_Y,
  /** Towards greater z. */
  PLUS_Z,
  /** Towards lesser z. */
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
