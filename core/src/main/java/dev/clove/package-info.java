/**
 * Runs OpenCL C from Java, on a GPU through its driver or on the built-in {@code cpu} device.
 *
 * <p>Open a {@link dev.clove.Device}, compile a {@link dev.clove.Source}, and launch a {@link
 * dev.clove.Kernel} over a {@link dev.clove.Range} with {@link dev.clove.Buffer}s for arguments.
 * Every type here is thread-safe. A wrong call throws {@link IllegalArgumentException}, a call on
 * something closed {@link IllegalStateException}, and a job that fails {@link
 * dev.clove.CloveException}.
 *
 * <p>A later release may add components to a record, which then keeps its old constructors. So read
 * records through their accessors, not through patterns.
 */
@NullMarked
package dev.clove;

import org.jspecify.annotations.NullMarked;
