/** {@code clove image}: one picture or a batch. */
@NullMarked
package dev.clove.cli.image;

import org.jspecify.annotations.NullMarked;
