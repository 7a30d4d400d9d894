/**
 * Passes that make a function faster without changing a bit of what it computes.
 *
 * <p>{@link dev.clove.compiler.optimise.Optimiser} runs them in rounds. Rewrites of one instruction
 * live in the {@code Rules} classes and are applied by {@link dev.clove.compiler.optimise.Folder}
 * as code is emitted. {@link dev.clove.compiler.optimise.Ranges} bounds integers. Each pass takes
 * any well-formed function, and one that finds nothing to do may return its argument.
 */
@NullMarked
package dev.clove.compiler.optimise;

import org.jspecify.annotations.NullMarked;
