package dev.clove.compiler.ir;

/** OpenCL's address spaces. */
public enum Space {
  PRIVATE,
  LOCAL,
  GLOBAL,
  CONSTANT
}
