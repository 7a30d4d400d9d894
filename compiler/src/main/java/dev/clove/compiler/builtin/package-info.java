/**
 * The table of built-in functions, and the OpenCL C library that implements them.
 *
 * <p>Both are resources of this package. The head of {@code builtins.txt} gives the table's format.
 */
@NullMarked
package dev.clove.compiler.builtin;

import org.jspecify.annotations.NullMarked;
