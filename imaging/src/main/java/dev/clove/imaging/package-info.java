/**
 * Image graphs with GEGL's operations. A {@code Graph} says what to compute, and a {@code Renderer}
 * computes it on a device.
 */
@NullMarked
package dev.clove.imaging;

import org.jspecify.annotations.NullMarked;
