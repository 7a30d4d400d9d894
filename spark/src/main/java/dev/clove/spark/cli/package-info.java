/**
 * {@code clove spark}: the local commands, with their computing moved to the executors. It is no
 * API.
 */
@NullMarked
package dev.clove.spark.cli;

import org.jspecify.annotations.NullMarked;
