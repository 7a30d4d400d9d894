/** What compiled kernels call while they run. */
@NullMarked
package dev.clove.compiler.runtime;

import org.jspecify.annotations.NullMarked;
