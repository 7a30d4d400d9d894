package dev.clove.backend;

import dev.clove.Range;
import dev.clove.backend.Binding.Region;
import java.util.List;

/** What a command does. */
public sealed interface Work {
  /** The work as a message names it. */
  default String noun() {
    return switch (this) {
      case Launch launch -> "kernel '" + launch.kernel().signature().name() + "'";
      case Copy _ -> "the copy";
      case Fill _ -> "the fill";
      case Wait _ -> "the wait";
    };
  }

  /** Runs a kernel. */
  record Launch(Executable kernel, Range range, Binding[] arguments) implements Work {}

  /** Copies between regions of one size, which may overlap. At most one is an image's. */
  record Copy(Region source, Region target) implements Work {}

  /** Repeats a pattern whose length divides the region's. */
  record Fill(Region target, byte[] pattern) implements Work {}

  /** Waits for commands of the same device, and fails if one of them does. */
  record Wait(List<Command> commands) implements Work {}
}
