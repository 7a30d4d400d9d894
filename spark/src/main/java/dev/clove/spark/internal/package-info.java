/**
 * What every job needs: the executor's device, outputs that appear whole, and results as they come.
 * It is no API.
 */
@NullMarked
package dev.clove.spark.internal;

import org.jspecify.annotations.NullMarked;
