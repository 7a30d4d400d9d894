package dev.clove.compiler.parse;

/** A type as a cast spells it, or a parameter, whose declarator may have a name. */
public record TypeName(Specifiers specifiers, Declarator declarator) {}
