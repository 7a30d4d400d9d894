/**
 * Hadoop's file systems as {@code java.nio} paths, so that Clove's readers, writers and checks of
 * names work on any URL as they do on a disk. It has what those need, and no more.
 */
@NullMarked
package dev.clove.spark.internal.nio;

import org.jspecify.annotations.NullMarked;
