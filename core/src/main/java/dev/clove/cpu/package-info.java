/**
 * Runs kernels on the JVM. A kernel is specialised for a launch, widened so that work-items fill
 * SIMD lanes, emitted as a hidden class, and spread over threads.
 */
@NullMarked
package dev.clove.cpu;

import org.jspecify.annotations.NullMarked;
