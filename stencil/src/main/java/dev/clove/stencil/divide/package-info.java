/**
 * Runs a stencil on grids that are cut into blocks, which meet only between rounds of several
 * steps. It knows no transport, and is for Clove's cluster jobs alone.
 *
 * <p>A {@link dev.clove.stencil.divide.Division} says which cells a block owns. A {@link
 * dev.clove.stencil.divide.Conductor} cuts the steps into rounds. For each block, {@code Demand}
 * follows the reads of a round backward from the cells that it owns, which gives its halo and what
 * it must compute. A {@link dev.clove.stencil.divide.Worker} does that on a device.
 */
@NullMarked
package dev.clove.stencil.divide;

import org.jspecify.annotations.NullMarked;
