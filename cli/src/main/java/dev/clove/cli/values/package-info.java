/** The words that several commands share: numbers, shapes, input files and {@code --save}. */
@NullMarked
package dev.clove.cli.values;

import org.jspecify.annotations.NullMarked;
