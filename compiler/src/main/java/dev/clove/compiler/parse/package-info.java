/**
 * Tokens to syntax trees, by recursive descent.
 *
 * <p>The parser knows of a name only whether it is a type. It reports nothing itself: a syntax
 * error becomes a statement of the tree, so that messages come out in the order of the source.
 */
@NullMarked
package dev.clove.compiler.parse;

import org.jspecify.annotations.NullMarked;
