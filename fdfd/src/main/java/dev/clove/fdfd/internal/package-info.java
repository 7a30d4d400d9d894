/** What the solver, the scenes and the commands share. It is no part of the API. */
@NullMarked
package dev.clove.fdfd.internal;

import org.jspecify.annotations.NullMarked;
