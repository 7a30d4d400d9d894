/**
 * Geometric multigrid for {@code a u - div(b grad u) = f} on a box, written as stencils. State a
 * {@link dev.clove.stencil.multigrid.Problem}, and give it to a {@link
 * dev.clove.stencil.multigrid.Multigrid} with the grids of {@code u} and {@code f}.
 */
@NullMarked
package dev.clove.stencil.multigrid;

import org.jspecify.annotations.NullMarked;
