package dev.clove.fdfd.yee;

import java.util.function.BiConsumer;

/** A rectangle on a plane of nodes, and the side that it faces. */
public record Face(Block block, int normal, int sign) {
  int node() {
    return block.low().along(normal);
  }

  /** The first axis in it. With the second and the normal it makes a right-handed set. */
  int u() {
    return (normal + 1) % 3;
  }

  int v() {
    return (normal + 2) % 3;
  }

  /** The cells along its shorter side. */
  public int breadth() {
    return Math.min(block.cells(u()), block.cells(v()));
  }

  /** The cells along its longer side. */
  public int length() {
    return Math.max(block.cells(u()), block.cells(v()));
  }

  /** Visits the two components that lie in it, at each of its nodes. */
  void forEachTangent(BiConsumer<Integer, Cell> visitor) {
    block
        .low()
        .through(
            block.high(),
            cell -> {
              visitor.accept(u(), cell);
              visitor.accept(v(), cell);
            });
  }

  Face moved(int cells) {
    return new Face(block.at(normal, node() + sign * cells), normal, sign);
  }
}
