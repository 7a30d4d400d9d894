package dev.clove.cpu.lane;

import dev.clove.compiler.source.Position;

/** An access to memory, as the report of a fault names it. */
public record Site(Position position, boolean writes, int bytes) {}
