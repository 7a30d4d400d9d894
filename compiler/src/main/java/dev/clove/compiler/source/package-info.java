/** Source text, positions in it, and the diagnostics that point at them. */
@NullMarked
package dev.clove.compiler.source;

import org.jspecify.annotations.NullMarked;
