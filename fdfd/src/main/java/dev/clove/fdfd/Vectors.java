package dev.clove.fdfd;

import dev.clove.Buffer;
import java.util.List;

/**
 * The vectors of the iteration. The shadow side iterates with the transposed operator. Where that
 * is the operator itself, so is the side, and BiCG becomes COCG at half the cost.
 */
record Vectors(Buffer x, Side main, Side shadow) {
  /** A residual, a direction, and room for the next direction or for a product. */
  record Side(Buffer r, Buffer p, Buffer spare) {
    static Side in(Workspace workspace, String name, long length) {
      return new Side(
          workspace.doubles(name + " r", length),
          workspace.doubles(name + " p", length),
          workspace.doubles(name + " spare", length));
    }

    List<Buffer> all() {
      return List.of(r, p, spare);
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

  /** The main side comes last, so that its sums are the ones that remain. */
  List<Side> sides() {
    return symmetric() ? List.of(main) : List.of(shadow, main);
  }

  Side partner(Side side) {
    return side == main ? shadow : main;
  }
}
