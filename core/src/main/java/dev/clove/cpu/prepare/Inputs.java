package dev.clove.cpu.prepare;

/**
 * The layout of the 64-bit words through which a launch talks to generated code: the range, the
 * current position, the scalar arguments and a description of each object.
 *
 * @param argumentWords one for each component of each scalar or vector argument
 */
public record Inputs(int argumentWords, int objects) {
  /** The first item of a call, and the one after its last. */
  public static final int FIRST = 0;

  public static final int END = 1;
  public static final int WORK_DIM = 2;

  /** Three words, like the next two: the work-group's id, or without groups the row's position. */
  public static final int POSITION = 3;

  public static final int GLOBAL_SIZE = 6;
  public static final int GLOBAL_OFFSET = 9;

  /** The items in a batch. */
  public static final int STEP = 12;

  public static final int ARGUMENTS = 13;

  /**
   * The width of the range of addresses around an object. Its own lies at its number times this.
   */
  public static final long ZONE = 1L << 44;

  /** Where the zones of buffers start that overlap, or that are not aligned. */
  public static final long SHARED_ZONES = 1L << 62;

  /** What is recorded of each object. The last six are an image's. */
  public enum Property {
    BYTES,
    /** The size of one copy of a variable, without padding. */
    DECLARED_BYTES,
    /** The integer value of a pointer to its start. */
    ADDRESS,
    WIDTH,
    HEIGHT,
    DEPTH,
    ARRAY_SIZE,
    CHANNEL_ORDER,
    CHANNEL_TYPE
  }

  private static final int PROPERTIES = Property.values().length;

  /** Where {@code property} stands for an object. The next object's follows it. */
  public int index(Property property, int object) {
    return ARGUMENTS + argumentWords + property.ordinal() * objects + object;
  }

  public int length() {
    return ARGUMENTS + argumentWords + PROPERTIES * objects;
  }
}
