/**
 * A stencil compiler. Write a {@link dev.clove.stencil.Stencil} as text or from {@link
 * dev.clove.stencil.Statement}s, bind its names to {@link dev.clove.stencil.Grid}s and numbers, and
 * step the {@link dev.clove.stencil.CompiledStencil} on any device.
 */
@NullMarked
package dev.clove.stencil;

import org.jspecify.annotations.NullMarked;
