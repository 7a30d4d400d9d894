/**
 * What every command stands on. A {@link dev.clove.cli.shell.Subcommand} tells its results to a
 * {@link dev.clove.cli.shell.Report} and throws where it fails; {@link dev.clove.cli.shell.Shell}
 * turns that into a message and an exit status.
 */
@NullMarked
package dev.clove.cli.shell;

import org.jspecify.annotations.NullMarked;
