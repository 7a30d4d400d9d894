/**
 * The typed, structured IR that stands between the front end and the devices.
 *
 * <p>Control flow is {@link dev.clove.compiler.ir.If}, {@link dev.clove.compiler.ir.Block} and
 * {@link dev.clove.compiler.ir.Loop} regions, left by jumps that carry values. A value is defined
 * once and is visible to the rest of the statement list that defines it, nested regions included.
 * Integers have no sign; operations do. Every node is immutable, so a pass builds a new function.
 */
@NullMarked
package dev.clove.compiler.ir;

import org.jspecify.annotations.NullMarked;
