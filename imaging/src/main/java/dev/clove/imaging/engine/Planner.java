package dev.clove.imaging.engine;

import dev.clove.formats.ElementType;
import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Picture;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Step;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides which nodes are stored in buffers. Every other node is fused into the kernel that uses
 * it.
 *
 * <p>A kernel has any number of point steps, shifts and clips, and at most one pass. A node is
 * stored if fusing would compute it twice: where several kernels or positions use it, or a pass
 * reads it.
 */
final class Planner {
  /** Keeps a kernel's arguments within the 1,024 bytes that every driver takes. */
  private static final int MOST_ARGUMENTS = 44;

  /** A kernel in the making. */
  private static final class Fusion {
    boolean hasPass;
    int arguments;
  }

  /**
   * A position at which a kernel evaluates nodes.
   *
   * @param owner the step that moved there, or the stored node for the position being written
   * @param written whether it is that position
   * @param repeated whether a pass evaluates it many times for each pixel
   */
  private record Frame(Fusion fusion, Node owner, boolean written, boolean repeated) {}

  private Planner() {}

  /** The stages, each after those that it reads. The last writes the result as {@code type}. */
  static List<Stage> plan(Plane root, Region region, ElementType type, boolean gpu) {
    List<Node> nodes = Node.of(root, region);
    Map<Node, Set<Frame>> uses = new HashMap<>();
    Set<Node> stored = new HashSet<>();
    for (Node node : nodes.reversed()) {
      Set<Frame> frames = uses.getOrDefault(node, Set.of());
      boolean fused =
          (frames.size() == 1 || (!frames.isEmpty() && node.inputs.isEmpty()))
              && frames.stream().allMatch(frame -> fits(node, frame, gpu));
      Frame frame = fused ? frames.iterator().next() : new Frame(new Fusion(), node, true, false);
      if (!fused) {
        stored.add(node);
      }
      boolean pass = node.step instanceof Step.Pass;
      frame.fusion().hasPass |= pass;
      frame.fusion().arguments += weight(node);
      Frame inner =
          node.step instanceof Step.Point
              ? frame
              : new Frame(frame.fusion(), node, false, pass || frame.repeated());
      node.inputs.forEach(input -> uses.computeIfAbsent(input, _ -> new HashSet<>()).add(inner));
    }
    return nodes.stream()
        .filter(stored::contains)
        .map(
            node ->
                KernelWriter.write(
                    node, stored, node == nodes.getLast() ? type : ElementType.FLOAT32))
        .toList();
  }

  private static boolean fits(Node node, Frame frame, boolean gpu) {
    if (standsAlone(node) || (!frame.written() && standsAlone(frame.owner()))) {
      return false;
    }
    if (node.step instanceof Step.Read(Picture picture)) {
      return !frame.repeated() || !picture.type().isInteger();
    }
    if (frame.fusion().arguments + weight(node) > MOST_ARGUMENTS) {
      return false;
    }
    // A GPU has arithmetic to spare and no cache that holds a tile, so it repeats light steps.
    boolean light = !frame.repeated() || gpu;
    return switch (node.step) {
      case Step.Read _, Step.Shift _ -> true;
      case Step.Generate _ -> !frame.repeated();
      case Step.Point(Call call) when call.equals(Step.Point.APART) -> false;
      case Step.Point(Call call) ->
          !frame.repeated()
              || (light
                  && call.code().equals(Code.PIXELS)
                  && call.function().equals("premultiply"));
      case Step.Clip clip -> light && clip.abyss() != Abyss.LOOP;
      case Step.Plain _ -> false;
      case Step.Gather _ -> !frame.fusion().hasPass;
      case Step.Sweep _ -> !frame.fusion().hasPass && frame.written();
    };
  }

  /** Whether it and its input are always stored. */
  private static boolean standsAlone(Node node) {
    return node.isPlain() || (node.step instanceof Step.Sweep sweep && sweep.byChannel());
  }

  /** Its arguments, of up to 16 bytes each, with room for a buffer behind each further input. */
  private static int weight(Node node) {
    return Math.max(1, node.call().map(call -> call.arguments().size()).orElse(1))
        + 2 * Math.max(0, node.inputs.size() - 1);
  }
}
