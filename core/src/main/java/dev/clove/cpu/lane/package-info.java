/**
 * The lane IR, and the passes on it. It describes one batch: the work-items that run side by side.
 * Values are scalars or SIMD registers of one size, every branch is a real branch, and nothing here
 * knows of the JVM.
 */
@NullMarked
package dev.clove.cpu.lane;

import org.jspecify.annotations.NullMarked;
