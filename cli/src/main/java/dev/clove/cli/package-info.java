/**
 * The {@code clove} command: one class a subcommand, each a thin shell over the Java API. A command
 * tells its results to a {@link dev.clove.cli.Report} and throws where it fails; {@link
 * dev.clove.cli.Main} turns that into a message and an exit status.
 */
@NullMarked
package dev.clove.cli;

import org.jspecify.annotations.NullMarked;
