/**
 * OpenCL C's types, and the tree that checking makes and lowering reads.
 *
 * <p>In this tree every name is resolved, every conversion is explicit and every operator has
 * become an operation of the IR.
 */
@NullMarked
package dev.clove.compiler.typed;

import org.jspecify.annotations.NullMarked;
