/**
 * The {@code clove} command: one class a subcommand, each a thin shell over the Java API. The
 * larger ones have packages of their own.
 *
 * <p>Nothing in this module is API. The {@code spark} module's commands extend these.
 */
@NullMarked
package dev.clove.cli;

import org.jspecify.annotations.NullMarked;
