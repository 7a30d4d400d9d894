package dev.clove.fdfd.eigen;

import dev.clove.fdfd.Complex;
import java.util.Arrays;

/** A mutable complex vector, with its parts in separate arrays so that loops over it vectorise. */
public record Vector(double[] re, double[] im) {
  public Vector(int length) {
    this(new double[length], new double[length]);
  }

  public int length() {
    return re.length;
  }

  public Complex get(int i) {
    return new Complex(re[i], im[i]);
  }

  public void set(int i, Complex value) {
    re[i] = value.re();
    im[i] = value.im();
  }

  void add(int i, Complex value) {
    re[i] += value.re();
    im[i] += value.im();
  }

  Vector first(int count) {
    return new Vector(Arrays.copyOf(re, count), Arrays.copyOf(im, count));
  }

  /** this -= factor × other, from index {@code from} on. */
  void subtract(Complex factor, Vector other, int from) {
    double x = factor.re();
    double y = factor.im();
    double[] ownRe = re;
    double[] ownIm = im;
    double[] otherRe = other.re;
    double[] otherIm = other.im;
    for (int i = from; i < ownRe.length; i++) {
      double a = otherRe[i];
      double b = otherIm[i];
      ownRe[i] -= x * a - y * b;
      ownIm[i] -= x * b + y * a;
    }
  }

  /** The unconjugated product over a range of indices. */
  Complex dot(Vector other, int from, int to) {
    return product(other, from, to, 1);
  }

  /** The product in which this vector is conjugated. */
  Complex inner(Vector other) {
    return product(other, 0, length(), -1);
  }

  private Complex product(Vector other, int from, int to, double sign) {
    double realReal = 0;
    double realImaginary = 0;
    double imaginaryReal = 0;
    double imaginaryImaginary = 0;
    for (int i = from; i < to; i++) {
      realReal += re[i] * other.re[i];
      realImaginary += re[i] * other.im[i];
      imaginaryReal += im[i] * other.re[i];
      imaginaryImaginary += im[i] * other.im[i];
    }
    return new Complex(realReal - sign * imaginaryImaginary, realImaginary + sign * imaginaryReal);
  }

  double norm() {
    return Math.sqrt(inner(this).re());
  }

  Vector scale(double factor) {
    for (int i = 0; i < re.length; i++) {
      re[i] *= factor;
      im[i] *= factor;
    }
    return this;
  }
}
