/** Writes OpenCL C for tasks under a strategy, along with the launches that run it. */
@NullMarked
package dev.clove.stencil.generate;

import org.jspecify.annotations.NullMarked;
