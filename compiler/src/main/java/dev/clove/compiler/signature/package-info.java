/** What a host needs to know of a kernel to call it: its parameters and their layout. */
@NullMarked
package dev.clove.compiler.signature;

import org.jspecify.annotations.NullMarked;
