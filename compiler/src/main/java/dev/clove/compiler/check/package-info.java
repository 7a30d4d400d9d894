/**
 * Syntax trees to typed trees: names, types, conversions, constants and overloads.
 *
 * <p>What is wrong gets one message and then the invalid type, of which nothing more is said. The
 * library of built-ins goes through the same code, one function at a time as calls reach it.
 */
@NullMarked
package dev.clove.compiler.check;

import org.jspecify.annotations.NullMarked;
