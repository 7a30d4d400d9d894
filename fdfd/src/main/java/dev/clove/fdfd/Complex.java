package dev.clove.fdfd;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.io.Serializable;

/**
 * A complex number.
 *
 * @param re the real part
 * @param im the imaginary part
 */
public record Complex(double re, double im) implements Serializable {
  /** 0. */
  public static final Complex ZERO = new Complex(0, 0);

  /** 1. */
  public static final Complex ONE = new Complex(1, 0);

  /** The imaginary unit. */
  public static final Complex I = new Complex(0, 1);

  /** A real number. */
  public static Complex of(double re) {
    return new Complex(re, 0);
  }

  /** magnitude × exp(i angle). */
  public static Complex polar(double magnitude, double angle) {
    return new Complex(magnitude * Math.cos(angle), magnitude * Math.sin(angle));
  }

  /** The element at a flat index of an array of any type. */
  public static Complex at(HostArray array, long index) {
    double re;
    double im = 0;
    if (array.type() == ElementType.COMPLEX128) {
      re = array.data().getAtIndex(JAVA_DOUBLE_UNALIGNED, 2 * index);
      im = array.data().getAtIndex(JAVA_DOUBLE_UNALIGNED, 2 * index + 1);
    } else {
      re = array.getDouble(index);
      if (array.type() == ElementType.COMPLEX64) {
        im = array.data().getAtIndex(JAVA_FLOAT_UNALIGNED, 2 * index + 1);
      }
    }
    return new Complex(re, im);
  }

  /** Writes this number at a flat index of an array of {@code complex128}. */
  public void store(HostArray array, long index) {
    if (array.type() != ElementType.COMPLEX128) {
      throw new IllegalArgumentException("a complex number cannot be stored in " + array);
    }
    array.data().setAtIndex(JAVA_DOUBLE_UNALIGNED, 2 * index, re);
    array.data().setAtIndex(JAVA_DOUBLE_UNALIGNED, 2 * index + 1, im);
  }

  /** The sum. */
  public Complex plus(Complex other) {
    return new Complex(re + other.re, im + other.im);
  }

  /** The difference. */
  public Complex minus(Complex other) {
    return new Complex(re - other.re, im - other.im);
  }

  /** The product. */
  public Complex times(Complex other) {
    return new Complex(re * other.re - im * other.im, re * other.im + im * other.re);
  }

  /** The product with a real number. */
  public Complex times(double factor) {
    return new Complex(re * factor, im * factor);
  }

  /** The quotient. */
  public Complex dividedBy(Complex other) {
    double size = Math.max(Math.abs(other.re), Math.abs(other.im));
    double x = other.re / size;
    double y = other.im / size;
    double divisor = (x * x + y * y) * size;
    return new Complex((re * x + im * y) / divisor, (im * x - re * y) / divisor);
  }

  /** The complex conjugate. */
  public Complex conjugate() {
    return new Complex(re, -im);
  }

  /** The magnitude. */
  public double abs() {
    return Math.hypot(re, im);
  }

  /** The square root whose real part is not negative. */
  public Complex sqrt() {
    return polar(Math.sqrt(abs()), Math.atan2(im, re) / 2);
  }

  /** Whether neither part is infinite or NaN. */
  public boolean isFinite() {
    return Double.isFinite(re) && Double.isFinite(im);
  }

  /** Whether both parts are zero, of either sign. */
  public boolean isZero() {
    return re == 0 && im == 0;
  }

  @Override
  public String toString() {
    return im == 0 ? Double.toString(re) : re + (im < 0 ? " - " : " + ") + Math.abs(im) + "i";
  }
}
