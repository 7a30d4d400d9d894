/**
 * {@code clove spark}, which starts the {@code spark} module's command line as a process of its
 * own.
 */
@NullMarked
package dev.clove.cli.spark;

import org.jspecify.annotations.NullMarked;
