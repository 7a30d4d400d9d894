/**
 * Unit tests for kernels, written as data in piglit's format. {@link dev.clove.testing.KernelTests}
 * runs them on any device, and gives a {@link dev.clove.testing.TestResult} for each.
 */
@NullMarked
package dev.clove.testing;

import org.jspecify.annotations.NullMarked;
