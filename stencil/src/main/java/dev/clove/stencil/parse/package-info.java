/** The text form of a stencil, read into the model. */
@NullMarked
package dev.clove.stencil.parse;

import org.jspecify.annotations.NullMarked;
