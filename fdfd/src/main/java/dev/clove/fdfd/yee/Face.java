package dev.clove.fdfd.yee;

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

  Face moved(int cells) {
    return new Face(block.at(normal, node() + sign * cells), normal, sign);
  }
}
