/**
 * OpenCL C text to typed IR, with one package for each phase.
 *
 * <p>{@link dev.clove.compiler.Compiler} runs {@code preprocess}, {@code parse}, {@code check} and
 * {@code lower}. A device that wants fast code then runs {@code optimise}.
 */
@NullMarked
package dev.clove.compiler;

import org.jspecify.annotations.NullMarked;
