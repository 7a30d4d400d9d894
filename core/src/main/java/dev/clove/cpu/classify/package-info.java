/**
 * Finds out how each value differs from lane to lane, which jumps part the lanes, and what that
 * means for the layout of vectors and the cost of accesses. It generates nothing.
 */
@NullMarked
package dev.clove.cpu.classify;

import org.jspecify.annotations.NullMarked;
