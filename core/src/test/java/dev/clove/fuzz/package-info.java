/**
 * Differential tests on random kernels. {@link dev.clove.fuzz.Generator} turns a seed into a kernel
 * whose result OpenCL C defines to the bit, {@link dev.clove.fuzz.Jury} runs it on several devices,
 * and {@link dev.clove.fuzz.Shrinker} reduces a kernel on which they disagree.
 */
package dev.clove.fuzz;
