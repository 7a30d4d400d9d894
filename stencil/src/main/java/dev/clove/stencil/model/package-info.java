/**
 * What a stencil says, before it meets any grid. The text form and the Java DSL both build these
 * values, which are immutable and serializable.
 */
@NullMarked
package dev.clove.stencil.model;

import org.jspecify.annotations.NullMarked;
