/** Refuses a problem that the host cannot hold, before anything is allocated. Not exported. */
@NullMarked
package dev.clove.fdfd.memory;

import org.jspecify.annotations.NullMarked;
