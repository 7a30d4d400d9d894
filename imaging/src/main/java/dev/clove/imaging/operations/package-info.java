/** The operations, each one class and its {@code .cl} file, and the registry that lists them. */
@NullMarked
package dev.clove.imaging.operations;

import org.jspecify.annotations.NullMarked;
