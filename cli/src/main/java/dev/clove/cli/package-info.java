/**
 * The {@code clove} command: one class a subcommand, each a thin shell over the Java API. A command
 * tells its results to a {@link dev.clove.cli.Report} and throws where it fails; {@link
 * dev.clove.cli.Shell} turns that into a message and an exit status.
 *
 * <p>What is public here is for the {@code spark} module, whose commands extend these. It is no
 * API.
 */
@NullMarked
package dev.clove.cli;

import org.jspecify.annotations.NullMarked;
