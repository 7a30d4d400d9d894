package dev.clove.stencil.bind;

/**
 * {@code floor((scale * index + offset) / divisor)}, for the index along one axis. A constant has
 * scale 0, and then its axis means nothing.
 */
public record Subscript(int axis, long scale, long offset, long divisor) {
  public Subscript {
    if (scale % divisor == 0) {
      scale /= divisor;
      offset = Math.floorDiv(offset, divisor);
      divisor = 1;
    }
    axis = scale == 0 ? 0 : axis;
  }

  public static Subscript constant(long value) {
    return new Subscript(0, 0, value, 1);
  }

  public static Subscript index(int axis) {
    return new Subscript(axis, 1, 0, 1);
  }

  public boolean isConstant() {
    return scale == 0;
  }

  /** Whether it is an index plus a constant. */
  public boolean isShift() {
    return scale == 1 && divisor == 1;
  }

  public long at(long index) {
    return Math.floorDiv(Math.addExact(Math.multiplyExact(scale, index), offset), divisor);
  }

  public long lowest(Box box) {
    return Math.min(at(box.axis(axis).start()), at(box.axis(axis).last()));
  }

  public long highest(Box box) {
    return Math.max(at(box.axis(axis).start()), at(box.axis(axis).last()));
  }

  /** The same subscript as a function of a box's counter, instead of its index. */
  public Subscript overCounters(Box box) {
    Progression range = box.axis(axis);
    return new Subscript(axis, scale * range.step(), scale * range.start() + offset, divisor);
  }
}
