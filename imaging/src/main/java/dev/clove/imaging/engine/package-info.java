/**
 * Computes planes. A {@code Planner} fuses their steps into stages of one kernel each, a {@code
 * Schedule} finds what each stage must compute for one tile, a {@code Tiling} sizes the tiles to
 * the memory, and a {@code Job} runs them.
 */
@NullMarked
package dev.clove.imaging.engine;

import org.jspecify.annotations.NullMarked;
