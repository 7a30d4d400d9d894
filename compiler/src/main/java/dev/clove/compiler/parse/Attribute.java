package dev.clove.compiler.parse;

import dev.clove.compiler.source.Position;
import java.util.List;

/** An attribute, named without the underscores that may surround it. */
public record Attribute(String name, List<Expression> arguments, Position position) {}
