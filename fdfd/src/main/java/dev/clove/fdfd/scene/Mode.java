package dev.clove.fdfd.scene;

import java.io.Serializable;

/**
 * Which guided mode a port carries. Modes are counted from 0 in order of falling effective index.
 *
 * <p>In a TE mode most of the transverse E lies along the layers: along the axis without a grid in
 * a 2-D scene, and otherwise along the first of {@link Axis#others}, so that z is up.
 */
public record Mode(Family family, int order) implements Serializable {
  /** The mode of the highest effective index. */
  public static final Mode FUNDAMENTAL = number(0);

  /** The modes that are counted. */
  public enum Family {
    /** All. */
    ANY,
    /** Those with most of the transverse E along the layers. */
    TE,
    /** The others. */
    TM
  }

  /** Refuses a negative order. */
  public Mode {
    Checks.that(order >= 0, "modes are counted from 0");
  }

  /** A mode by its place among all modes. */
  public static Mode number(int order) {
    return new Mode(Family.ANY, order);
  }

  /** A mode by its place among the TE modes. */
  public static Mode te(int order) {
    return new Mode(Family.TE, order);
  }

  /** A mode by its place among the TM modes. */
  public static Mode tm(int order) {
    return new Mode(Family.TM, order);
  }

  /** Such as {@code TE0}, or the bare number. */
  @Override
  public String toString() {
    return (family == Family.ANY ? "" : family.name()) + order;
  }
}
