package dev.clove.backend;

import dev.clove.DeviceInfo;

/** A device that could be opened. */
public interface Candidate {
  DeviceInfo info();

  /** Other words by which a user may know its driver, such as the vendor's name. */
  default String aliases() {
    return "";
  }

  /** Ranks GPUs: the greatest is the best. */
  default double power() {
    return 0;
  }

  Backend open();
}
