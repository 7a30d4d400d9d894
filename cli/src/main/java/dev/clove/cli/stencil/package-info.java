/**
 * {@code clove stencil}. A {@link dev.clove.cli.stencil.StencilRun} hides whether the grids are on
 * a device or on a cluster.
 */
@NullMarked
package dev.clove.cli.stencil;

import org.jspecify.annotations.NullMarked;
