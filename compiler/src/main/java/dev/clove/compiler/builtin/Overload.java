package dev.clove.compiler.builtin;

import dev.clove.compiler.typed.CType.Prototype;

/** One built-in function at one set of types. */
public record Overload(Prototype type, Implementation implementation) {}
