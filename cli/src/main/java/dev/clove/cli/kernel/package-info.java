/** The commands that take OpenCL C: {@code build}, {@code run}, {@code test} and {@code embed}. */
@NullMarked
package dev.clove.cli.kernel;

import org.jspecify.annotations.NullMarked;
