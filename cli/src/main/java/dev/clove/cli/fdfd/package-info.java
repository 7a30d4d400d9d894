/**
 * {@code clove fdfd}. {@link dev.clove.cli.fdfd.Solves} hides whether a device or a cluster solves.
 */
@NullMarked
package dev.clove.cli.fdfd;

import org.jspecify.annotations.NullMarked;
