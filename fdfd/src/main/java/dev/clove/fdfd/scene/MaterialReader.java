package dev.clove.fdfd.scene;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the materials that a scene file defines, and those that it names or spells out. */
final class MaterialReader {
  private final Measures measures;
  private final Map<String, Material> materials = new LinkedHashMap<>();

  MaterialReader(Measures measures) {
    this.measures = measures;
    materials.put("vacuum", Material.vacuum());
    materials.put("air", Material.vacuum());
    materials.put("pec", Material.conductor());
  }

  /** Reads a member of {@code [materials]}, which its key names from then on. */
  Material define(Entry entry) throws IOException {
    if (List.of("background", "wavelengths", "unit").contains(entry.key())
        && entry.value() instanceof String) {
      throw entry.fault(
          "'%s' belongs at the top of the file, above the first [table]".formatted(entry.key()));
    }
    Material material = definition(entry);
    materials.put(entry.key(), material);
    return material;
  }

  private Material definition(Entry entry) throws IOException {
    if (!entry.isTable() || (entry.find("file").isEmpty() && entry.find("table").isEmpty())) {
      return constant(entry);
    }
    List<Material.Sample> samples;
    Measures own = Measures.of(entry);
    if (entry.find("file").isPresent()) {
      entry.allow("file", "unit", "name");
      samples = IndexFile.read(entry.get("file"), own.unit());
    } else {
      entry.allow("table", "unit", "name");
      Measures lengths = own.unit().isPresent() ? own : measures;
      samples = entry.get("table").items().stream().map(row -> sample(row, lengths)).toList();
    }
    String name = entry.find("name").map(Entry::string).orElse(entry.key());
    return entry.make(() -> new Material.Table(name, samples));
  }

  private static Material.Sample sample(Entry row, Measures lengths) {
    List<Entry> cells =
        row.isList() && row.items().size() == 2
            ? row.items()
            : row.items(3, "rows of [wavelength, n] or [wavelength, n, k]");
    double wavelength = lengths.positive(cells.getFirst());
    double n = cells.get(1).number();
    double k = cells.size() == 3 ? cells.getLast().number() : 0;
    return row.make(() -> new Material.Sample(wavelength, new Material.Constant(n, k)));
  }

  private static Material constant(Entry entry) {
    if (entry.isTable()) {
      entry.allow("n", "k", "table", "file");
    }
    double n = (entry.isTable() ? entry.get("n") : entry).number();
    double k = entry.isTable() ? entry.find("k").map(Entry::number).orElse(0.0) : 0;
    return entry.make(() -> Material.of(n, k));
  }

  Material material(Entry entry) {
    if (entry.isTable()) {
      entry.allow("n", "k");
    }
    if (!(entry.value() instanceof String name)) {
      return constant(entry);
    }
    Material named = materials.get(name);
    return named != null
        ? named
        : Objects.requireNonNull(materials.get(entry.choice(List.copyOf(materials.keySet()))));
  }
}
