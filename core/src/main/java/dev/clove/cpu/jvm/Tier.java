package dev.clove.cpu.jvm;

/** What generated code is shaped for. */
public enum Tier {
  /** To be compiled within milliseconds. It is scalar, and calls out for each access. */
  QUICK,

  /** To run at full speed once C2 has compiled it. Until then it is very slow. */
  OPTIMISED
}
