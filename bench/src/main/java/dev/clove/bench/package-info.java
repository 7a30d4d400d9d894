/**
 * The measurements of {@code clove bench}, each with a check of its result.
 *
 * <p>{@link dev.clove.bench.Race} times the {@link dev.clove.bench.Kernels} on several devices.
 * {@link dev.clove.bench.LaunchCost}, {@link dev.clove.bench.Checking}, {@link
 * dev.clove.bench.Stencils}, {@link dev.clove.bench.Images}, {@link dev.clove.bench.Maxwell} and
 * {@link dev.clove.bench.Endurance} are the other suites. A later release may change their cases
 * and sizes, and add components to the records that they give.
 */
@NullMarked
package dev.clove.bench;

import org.jspecify.annotations.NullMarked;
