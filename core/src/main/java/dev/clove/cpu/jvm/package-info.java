/** Prints the lane IR as a hidden class, and holds what that class calls. */
@NullMarked
package dev.clove.cpu.jvm;

import org.jspecify.annotations.NullMarked;
