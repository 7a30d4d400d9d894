package dev.clove.stencil.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the stores of one stencil. */
public final class Stores {
  private final List<Store> all = new ArrayList<>();
  private final Map<Store, Store> scratch = new HashMap<>();

  public Store add(String name, Layout layout, Store.Role role) {
    all.add(new Store(all.size(), name, layout, role));
    return all.getLast();
  }

  /** Working memory for one statement at a time, shared by all that ask in the same words. */
  public Store scratch(String purpose, Layout layout) {
    return scratch.computeIfAbsent(
        new Store(0, purpose, layout, Store.Role.SCRATCH), key -> add(purpose, layout, key.role()));
  }

  public List<Store> all() {
    return List.copyOf(all);
  }
}
