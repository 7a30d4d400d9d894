package dev.clove.imaging.engine;

import dev.clove.Range;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Picture;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One kernel, which stores one node. Its arguments are the region to write, the view that it
 * writes, a view for each port, and then {@code arguments}. A plain kernel has two buffers before
 * {@code arguments}.
 *
 * @param range the work-items of a sweep. Any other kernel has one for each pixel.
 */
record Stage(
    Node node,
    String source,
    String kernel,
    List<Port> ports,
    List<Object> arguments,
    Optional<Function<Region, Range>> range) {
  /**
   * A buffer that the kernel reads.
   *
   * @param node a stored node, or else one that reads {@code picture}
   * @param demand from the region written to the region read
   */
  record Port(Node node, Optional<Picture> picture, UnaryOperator<Region> demand) {}
}
