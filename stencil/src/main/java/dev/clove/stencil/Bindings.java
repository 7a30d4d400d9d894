package dev.clove.stencil;

import dev.clove.Device;
import dev.clove.stencil.bind.Binder;
import dev.clove.stencil.bind.Checked;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Stores;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A stencil that has been checked against a caller's grids and numbers.
 *
 * @param grids the caller's grid for each store that has one
 */
record Bindings(
    Device device,
    Checked stencil,
    Stores stores,
    Map<Store, Grid> grids,
    Map<String, Double> scalars) {
  static Bindings of(Stencil stencil, Map<String, ?> values) {
    var stores = new Stores();
    Map<Grid, Store> storeOfGrid = new HashMap<>();
    Map<String, Store> storeOfName = new HashMap<>();
    Map<Store, Grid> grids = new LinkedHashMap<>();
    Map<String, Double> scalars = new LinkedHashMap<>();
    for (String name : stencil.names()) {
      switch (values.get(name)) {
        case null -> {}
        case Number number -> scalars.put(name, number.doubleValue());
        case Grid grid -> {
          Store store =
              storeOfGrid.computeIfAbsent(
                  grid, _ -> stores.add(name, grid.layout(), Store.Role.GRID));
          storeOfName.put(name, store);
          grids.put(store, grid);
        }
        case Object other ->
            throw new IllegalArgumentException(
                "'%s' must be a Grid or a Number, not a %s"
                    .formatted(name, other.getClass().getSimpleName()));
      }
    }
    Checked checked = Binder.bind(stencil.script, storeOfName, scalars.keySet(), stores);
    List<Device> devices = grids.values().stream().map(Grid::device).distinct().toList();
    if (devices.size() != 1) {
      throw new IllegalArgumentException(
          devices.isEmpty()
              ? "a stencil needs at least one grid"
              : "a stencil's grids must be on one device, not on " + devices);
    }
    return new Bindings(devices.getFirst(), checked, stores, grids, scalars);
  }
}
