package dev.clove.imaging.engine;

import dev.clove.imaging.Region;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Step;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A step that has work to do in one job. Nodes are compared by identity. */
final class Node {
  final Step step;
  final List<Node> inputs;

  Node(Step step, List<Node> inputs) {
    this.step = step;
    this.inputs = inputs;
  }

  /**
   * The nodes that give {@code region} of a plane, each after its inputs. Most clips go, since all
   * that is asked of them lies inside, and so do shifts by nothing.
   */
  static List<Node> of(Plane root, Region region) {
    List<Plane> planes = inputsFirst(root);
    Map<Plane, Region> asked = new HashMap<>(Map.of(root, region));
    for (Plane plane : planes.reversed()) {
      Region needed = Demand.of(plane.step(), asked.getOrDefault(plane, Region.EMPTY));
      plane.inputs().forEach(input -> asked.merge(input, needed, Region::union));
    }
    Map<Plane, Node> nodes = new LinkedHashMap<>();
    for (Plane plane : planes) {
      List<Node> inputs =
          plane.inputs().stream().map(input -> Objects.requireNonNull(nodes.get(input))).toList();
      boolean idle =
          switch (plane.step()) {
            case Step.Shift shift -> shift.columns() == 0 && shift.rows() == 0;
            case Step.Clip clip -> clip.region().contains(asked.getOrDefault(plane, Region.EMPTY));
            default -> false;
          };
      nodes.put(plane, idle ? inputs.getFirst() : new Node(plane.step(), inputs));
    }
    return nodes.values().stream().distinct().toList();
  }

  private static List<Plane> inputsFirst(Plane root) {
    Set<Plane> order = new LinkedHashSet<>();
    Deque<Plane> path = new ArrayDeque<>(List.of(root));
    while (!path.isEmpty()) {
      path.getFirst().inputs().stream()
          .filter(input -> !order.contains(input))
          .findFirst()
          .ifPresentOrElse(path::push, () -> order.add(path.pop()));
    }
    return List.copyOf(order);
  }

  boolean isPlain() {
    return step instanceof Step.Plain;
  }

  Optional<Call> call() {
    return switch (step) {
      case Step.Generate(Call call) -> Optional.of(call);
      case Step.Point(Call call) -> Optional.of(call);
      case Step.Pass pass -> Optional.of(pass.call());
      case Step.Read _, Step.Shift _, Step.Clip _ -> Optional.empty();
    };
  }
}
