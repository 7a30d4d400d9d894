package dev.clove.fdfd;

import dev.clove.Buffer;
import java.util.List;

/**
 * The vectors of the iteration. The shadow side iterates with the transposed operator. Where that
 * is the operator itself, so is the side, and BiCG becomes COCG at half the cost.
 */
record Vectors(Buffer x, Side main, Side shadow) {
  /** A residual and two directions, which take turns because neighbours still read the old one. */
  record Side(Buffer r, Buffer even, Buffer odd) {
    static Side in(Workspace workspace, String name, long length) {
      return new Side(
          workspace.doubles(name + " r", length),
          workspace.doubles(name + " even p", length),
          workspace.doubles(name + " odd p", length));
    }

    Buffer p(int iteration) {
      return iteration % 2 == 0 ? even : odd;
    }

    List<Buffer> all() {
      return List.of(r, even, odd);
    }
  }

  static Vectors in(Workspace workspace, long length, boolean symmetric) {
    Side main = Side.in(workspace, "main", length);
    return new Vectors(
        workspace.doubles("x", length),
        main,
        symmetric ? main : Side.in(workspace, "shadow", length));
  }

  static int count(boolean symmetric) {
    return symmetric ? 4 : 7;
  }

  boolean symmetric() {
    return shadow == main;
  }
}
