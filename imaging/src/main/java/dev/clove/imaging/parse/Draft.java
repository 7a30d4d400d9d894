package dev.clove.imaging.parse;

import dev.clove.imaging.Graph;
import dev.clove.imaging.model.Names;
import dev.clove.imaging.operations.Registry;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node as it is written down, which may name others that are not yet known. */
final class Draft {
  final Map<String, String> properties = new LinkedHashMap<>();
  @Nullable Draft input;
  @Nullable Draft aux;

  /** What starts a message about it. */
  private final String place;

  private final @Nullable String operation;
  private final @Nullable String reference;
  private @Nullable Graph graph;

  private Draft(String place, @Nullable String operation, @Nullable String reference) {
    this.place = place;
    this.operation = operation;
    this.reference = reference;
  }

  static Draft operation(String place, String name) {
    return new Draft(place, name, null);
  }

  static Draft reference(String place, String id) {
    return new Draft(place, null, id);
  }

  static Draft of(Graph graph) {
    var draft = new Draft("", null, null);
    draft.graph = graph;
    return draft;
  }

  boolean isOperation() {
    return operation != null;
  }

  Class<?> typeOf(String property) {
    return Registry.named(Objects.requireNonNull(operation)).property(property).type();
  }

  /** Builds what it needs and then itself, each node once. */
  Graph build(Map<String, Draft> ids) {
    var path = new LinkedHashSet<>(List.of(this));
    while (graph == null) {
      Draft draft = path.getLast();
      Optional<Draft> needed = draft.needs(ids).filter(each -> each.graph == null).findFirst();
      if (needed.isEmpty()) {
        draft.graph = draft.make(ids);
        path.removeLast();
      } else if (!path.add(needed.get())) {
        throw new IllegalArgumentException(draft.place + "a node feeds itself through its id");
      }
    }
    return graph;
  }

  private Stream<Draft> needs(Map<String, Draft> ids) {
    if (reference == null) {
      return Stream.concat(Stream.ofNullable(input), Stream.ofNullable(aux));
    }
    Draft target = ids.get(reference);
    if (target == null) {
      throw new IllegalArgumentException(
          place
              + "nothing has the id '"
              + reference
              + "'"
              + Names.suggestion(reference, ids.keySet()));
    }
    return Stream.of(target);
  }

  private Graph make(Map<String, Draft> ids) {
    if (operation == null) {
      return needs(ids).findFirst().orElseThrow().build(ids);
    }
    try {
      if (input == null) {
        // As in GEGL, a composite with only its aux works on an empty input.
        return aux == null
            ? Graph.source(operation, properties)
            : Graph.source("rectangle", Map.of("width", 0))
                .apply(operation, aux.build(ids), properties);
      }
      return aux == null
          ? input.build(ids).apply(operation, properties)
          : input.build(ids).apply(operation, aux.build(ids), properties);
    } catch (IllegalArgumentException wrong) {
      throw new IllegalArgumentException(place + wrong.getMessage(), wrong);
    }
  }
}
