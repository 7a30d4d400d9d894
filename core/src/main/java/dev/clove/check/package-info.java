/**
 * The engine of the {@code check} device: an interpreter of the unoptimised IR that knows which
 * bits have been written, and tells each {@link dev.clove.check.Checker} what work-items do.
 *
 * <p>{@code Decoder} turns a kernel into scalar steps over flat registers. A {@code
 * KernelInvocation} runs its {@code WorkGroup}s, whose {@code WorkItem}s take turns from barrier to
 * barrier.
 */
@NullMarked
package dev.clove.check;

import org.jspecify.annotations.NullMarked;
