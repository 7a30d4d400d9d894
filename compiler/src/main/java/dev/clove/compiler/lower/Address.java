package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Value;

/** Where an object is, and the alignment that the source promises for it. */
record Address(Value pointer, Space space, int alignment) {}
