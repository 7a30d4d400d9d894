package dev.clove.stencil.bind;

import dev.clove.Scalar;

/**
 * A value and how to compute it.
 *
 * @param text the line that it comes from, for comments
 */
public record Formula(Value value, Scalar precision, String text) {}
