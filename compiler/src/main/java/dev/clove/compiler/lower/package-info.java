/**
 * Typed trees to IR.
 *
 * <p>Every C variable stays a variable in memory, and every call stays a call. Statements first
 * become labels and jumps, and those then become blocks and loops, so that {@code goto} and {@code
 * switch} need nothing of their own.
 */
@NullMarked
package dev.clove.compiler.lower;

import org.jspecify.annotations.NullMarked;
