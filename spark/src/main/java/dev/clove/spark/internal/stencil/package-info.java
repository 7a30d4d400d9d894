/** The blocks of a divided stencil as an RDD: loading, halos, checkpoints and gathering. */
@NullMarked
package dev.clove.spark.internal.stencil;

import org.jspecify.annotations.NullMarked;
