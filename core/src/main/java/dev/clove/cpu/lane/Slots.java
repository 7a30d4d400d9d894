package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Kind;
import java.util.EnumMap;
import java.util.Map;

/** Divides up the frame's arrays, of which there is one for each kind of scalar. */
public final class Slots {
  private final Map<Kind, Integer> used = new EnumMap<>(Kind.class);

  /** Reserves {@code count} elements in the array for {@code type}, and returns the first index. */
  public int reserve(LaneType type, int count) {
    return used.merge(type.kind(), count, Integer::sum) - count;
  }

  Slots copy() {
    Slots copy = new Slots();
    copy.used.putAll(used);
    return copy;
  }

  /** The length that the array of {@code kind} needs. */
  public int length(Kind kind) {
    return used.getOrDefault(kind, 0);
  }
}
