/**
 * Rewrites a kernel in the terms of the CPU device: pointers become objects and offsets, and
 * work-item queries become arithmetic on the inputs of a launch.
 */
@NullMarked
package dev.clove.cpu.prepare;

import org.jspecify.annotations.NullMarked;
