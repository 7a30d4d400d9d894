/** Source text, its escape sequences, positions in it, and the diagnostics that point at them. */
@NullMarked
package dev.clove.compiler.source;

import org.jspecify.annotations.NullMarked;
