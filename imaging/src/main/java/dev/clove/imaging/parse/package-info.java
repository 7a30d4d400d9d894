/** Reads GEGL's chains and XML into graphs. */
@NullMarked
package dev.clove.imaging.parse;

import org.jspecify.annotations.NullMarked;
