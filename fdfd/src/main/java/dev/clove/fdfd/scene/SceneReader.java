package dev.clove.fdfd.scene;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Turns the entries of a scene file into the parts of a scene, one method a table. */
final class SceneReader {
  private static final List<Axis> AXES = List.of(Axis.values());
  private static final Pattern MODE = Pattern.compile("(TE|TM|)[ _]?(\\d{1,6})");

  private final Entry root;
  private final Measures measures;
  private final Scene.Builder scene = Scene.builder();
  private final List<Axis> gridAxes = new ArrayList<>();
  private final IdentityHashMap<Serializable, Entry> origins = new IdentityHashMap<>();
  private final MaterialReader materials;

  SceneReader(Entry root) {
    this.root = root;
    Optional<Entry> format = root.find("format");
    if (format.isPresent() && format.get().integer() != SceneFile.FORMAT) {
      throw format
          .get()
          .fault(
              "this release of Clove reads format %s, not %s"
                  .formatted(SceneFile.FORMAT, format.get().integer()));
    }
    root.allow(
        "format",
        "unit",
        "wavelengths",
        "background",
        "grid",
        "materials",
        "shape",
        "source",
        "port",
        "monitor");
    measures = Measures.of(root);
    materials = new MaterialReader(measures);
  }

  Map<Serializable, Entry> origins() {
    return origins;
  }

  Scene.Builder read() throws IOException {
    grid(root.get("grid"));
    wavelengths(root.get("wavelengths"));
    for (Entry entry : root.find("materials").map(Entry::members).orElse(List.of())) {
      from(entry, materials.define(entry));
    }
    root.find("background").map(materials::material).ifPresent(scene::background);
    var shapes = new ShapeReader(measures, materials, gridAxes);
    for (Entry entry : root.all("shape")) {
      shapes.read(entry).forEach(shape -> scene.add(from(entry, shape)));
    }
    root.all("source").forEach(entry -> scene.add(from(entry, source(entry))));
    root.all("port").forEach(entry -> scene.add(from(entry, port(entry))));
    root.all("monitor").forEach(entry -> scene.add(from(entry, monitor(entry))));
    return scene;
  }

  private <T extends Serializable> T from(Entry entry, T part) {
    origins.put(part, entry);
    return part;
  }

  private void wavelengths(Entry entry) {
    List<Entry> items = entry.isList() ? entry.items() : List.of(entry);
    if (items.isEmpty()) {
      throw entry.expected("at least one wavelength");
    }
    scene.wavelengths(
        items.stream()
            .flatMapToDouble(
                item -> item.isTable() ? sweep(item) : DoubleStream.of(measures.positive(item)))
            .toArray());
  }

  private DoubleStream sweep(Entry entry) {
    entry.allow("from", "to", "count");
    double from = measures.positive(entry.get("from"));
    double to = measures.positive(entry.get("to"));
    int count = entry.get("count").integer();
    return entry.make(() -> Scene.Builder.steps(from, to, count));
  }

  private void grid(Entry grid) {
    grid.allow("step", "x", "y", "z");
    for (Axis axis : AXES) {
      grid.find(axis.toString())
          .ifPresent(
              entry -> {
                gridAxes.add(axis);
                scene.grid(axis, from(entry, extent(entry, grid)));
              });
    }
    if (gridAxes.isEmpty()) {
      throw grid.fault("the grid needs a range in x, y or z");
    }
  }

  private Extent extent(Entry entry, Entry grid) {
    if (!entry.isTable()) {
      Span range = measures.span(entry);
      double step = measures.positive(grid.get("step"));
      return entry.make(() -> Extent.of(range.from(), range.to(), step));
    }
    entry.allow("range", "step", "boundary", "pml_cells", "bloch_phase", "refine");
    Span range = measures.span(entry.get("range"));
    double step = measures.positive(entry.find("step").orElseGet(() -> grid.get("step")));
    Extent plain = entry.make(() -> Extent.of(range.from(), range.to(), step));
    List<Boundary> ends =
        entry
            .find("boundary")
            .map(
                given ->
                    (given.isList()
                            ? given.items(2, "one boundary, or [low, high]")
                            : List.of(given))
                        .stream().map(end -> end.choice(List.of(Boundary.values()))).toList())
            .orElse(List.of(plain.low()));
    int pmlCells = entry.find("pml_cells").map(Entry::integer).orElse(plain.pmlCells());
    double blochPhase = Measures.angle(entry, "bloch_phase");
    List<Extent.Refinement> refinements = new ArrayList<>();
    for (Entry fine : entry.all("refine")) {
      fine.allow("range", "step");
      refinements.add(
          new Extent.Refinement(
              measures.span(fine.get("range")), measures.positive(fine.get("step"))));
    }
    return entry.make(
        () ->
            new Extent(
                range, step, ends.getFirst(), ends.getLast(), pmlCells, blochPhase, refinements));
  }

  private LightSource source(Entry entry) {
    String type =
        entry.type(
            List.of("dipole", "plane_wave"),
            "type",
            "position",
            "polarisation",
            "direction",
            "x",
            "y",
            "z",
            "angle",
            "azimuth",
            "amplitude",
            "phase");
    double amplitude = entry.find("amplitude").map(Entry::number).orElse(1.0);
    double phase = Measures.angle(entry, "phase");
    if (type.equals("dipole")) {
      entry.allow("type", "position", "polarisation", "amplitude", "phase");
      Point position = measures.point(entry.get("position"), gridAxes);
      Point polarisation = vector(entry.get("polarisation"));
      return entry.make(() -> new LightSource.Dipole(position, polarisation, amplitude, phase));
    }
    entry.allow(
        "type",
        "direction",
        "x",
        "y",
        "z",
        "polarisation",
        "angle",
        "azimuth",
        "amplitude",
        "phase");
    Direction direction = direction(entry);
    Entry along = entry.get(direction.axis().toString());
    Span lit;
    if (along.isList()) {
      lit = measures.span(along);
    } else {
      double position = measures.length(along);
      lit =
          along
              .make(() -> LightSource.PlaneWave.ahead(direction, position))
              .along(direction.axis());
    }
    Region region = measures.region(entry, direction.axis().others()).with(direction.axis(), lit);
    LightSource.Polarisation polarisation =
        entry.get("polarisation").choice(List.of(LightSource.Polarisation.values()));
    double angle = Measures.angle(entry, "angle");
    double azimuth = Measures.angle(entry, "azimuth");
    return entry.make(
        () ->
            new LightSource.PlaneWave(
                direction, region, polarisation, angle, azimuth, amplitude, phase));
  }

  private static Point vector(Entry entry) {
    if (!entry.isList()) {
      return Point.unit(entry.choice(AXES));
    }
    List<Entry> parts = entry.items(3, "an axis, or a vector [x, y, z]");
    return new Point(parts.get(0).number(), parts.get(1).number(), parts.get(2).number());
  }

  private static Direction direction(Entry holder) {
    return holder.get("direction").choice(List.of(Direction.values()));
  }

  private Port port(Entry entry) {
    entry.allow("name", "direction", "x", "y", "z", "mode", "excite");
    String name = name(entry);
    Direction direction = direction(entry);
    double position = measures.length(entry.get(direction.axis().toString()));
    Region window = measures.region(entry, direction.axis().others());
    Mode mode = entry.find("mode").map(SceneReader::mode).orElse(Mode.FUNDAMENTAL);
    boolean excited = entry.find("excite").map(Entry::truth).orElse(false);
    return entry.make(() -> new Port(name, direction, position, window, mode, excited));
  }

  private static String name(Entry holder) {
    Entry name = holder.get("name");
    return name.value() instanceof Long number ? number.toString() : name.string();
  }

  private static Mode mode(Entry entry) {
    Matcher mode = MODE.matcher(entry.value().toString().strip().toUpperCase(Locale.ROOT));
    if (!mode.matches()) {
      throw entry.expected("a number from 0, or a name such as \"TE0\" or \"TM1\"");
    }
    return new Mode(
        mode.group(1).isEmpty() ? Mode.Family.ANY : Mode.Family.valueOf(mode.group(1)),
        Integer.parseInt(mode.group(2)));
  }

  private Monitor monitor(Entry entry) {
    entry.allow("name", "direction", "x", "y", "z");
    String name = name(entry);
    String way =
        entry
            .get("direction")
            .choice(
                Stream.concat(
                        Stream.of(Direction.values()).map(Direction::toString),
                        Stream.of("out", "in"))
                    .toList());
    if (way.equals("out") || way.equals("in")) {
      Region region = measures.region(entry, AXES);
      return entry.make(() -> new Monitor.Box(name, region, way.equals("in")));
    }
    Direction direction = direction(entry);
    double position = measures.length(entry.get(direction.axis().toString()));
    Region window = measures.region(entry, direction.axis().others());
    return entry.make(() -> new Monitor.Plane(name, direction, position, window));
  }
}
