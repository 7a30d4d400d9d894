/** Writes a stencil as kernels and a C program that runs them without Java. */
@NullMarked
package dev.clove.stencil.emit;

import org.jspecify.annotations.NullMarked;
