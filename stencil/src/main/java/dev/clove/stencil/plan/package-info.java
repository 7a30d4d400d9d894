/** Orders a checked stencil's work: temporaries, fused sweeps, and where boundaries are renewed. */
@NullMarked
package dev.clove.stencil.plan;

import org.jspecify.annotations.NullMarked;
