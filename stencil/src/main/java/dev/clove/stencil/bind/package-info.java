/**
 * Binds a stencil's names to shapes and checks it. What comes out has concrete ranges and
 * subscripts, every one of them inside its grid.
 */
@NullMarked
package dev.clove.stencil.bind;

import org.jspecify.annotations.NullMarked;
