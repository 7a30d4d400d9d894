package dev.clove;

import dev.clove.compiler.preprocess.Includes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Headers in memory, by their paths. */
record Headers(Map<String, Included> byPath) implements Includes {
  static final Headers EMPTY = new Headers(Map.of());

  Headers with(String name, String text) {
    var more = new HashMap<>(byPath);
    more.putIfAbsent(Resources.resolve("", name), new Included(name, text));
    return new Headers(Map.copyOf(more));
  }

  /** Looks beside the includer, and then for the name as it stands. */
  @Override
  public Optional<Included> find(String name, String includerName, boolean angled) {
    return (angled ? Optional.<Included>empty() : at(Resources.beside(includerName, name)))
        .or(() -> at(Resources.resolve("", name)));
  }

  private Optional<Included> at(String path) {
    return Optional.ofNullable(byPath.get(path));
  }
}
