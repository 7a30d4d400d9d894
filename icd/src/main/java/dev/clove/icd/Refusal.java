package dev.clove.icd;

import java.io.Serial;

/** Ends a call with one of OpenCL's error codes. */
final class Refusal extends RuntimeException {
  @Serial private static final long serialVersionUID = 1;

  final int status;

  /** What the call returns all the same: a failed link gives a program that holds its log. */
  final long object;

  Refusal(int status) {
    this(status, 0);
  }

  Refusal(int status, long object) {
    super(null, null, false, false);
    this.status = status;
    this.object = object;
  }

  static void require(boolean condition, int status) {
    if (!condition) {
      throw new Refusal(status);
    }
  }
}
