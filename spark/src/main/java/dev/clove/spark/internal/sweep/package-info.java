/** Solves as tasks, whose fields go straight to the file system. */
@NullMarked
package dev.clove.spark.internal.sweep;

import org.jspecify.annotations.NullMarked;
