package dev.clove.fdfd.scene;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.tomlj.Toml;

/** Writes a scene in the format that {@link SceneReader} reads, with every default spelt out. */
final class SceneWriter {
  private final Scene scene;
  private final List<Material> materials;
  private final StringBuilder text = new StringBuilder();

  SceneWriter(Scene scene) {
    this.scene = scene;
    materials = scene.materials();
  }

  String write() {
    put("format", SceneFile.FORMAT);
    put("unit", "nm");
    put("wavelengths", scene.wavelengths());
    put("background", name(scene.background()));
    new TreeMap<>(scene.grid()).forEach(this::extent);
    materials.forEach(this::material);
    scene.shapes().forEach(this::shape);
    scene.sources().forEach(this::source);
    scene.ports().forEach(this::port);
    scene.monitors().forEach(this::monitor);
    return text.toString();
  }

  private void extent(Axis axis, Extent extent) {
    heading("[grid." + axis + "]");
    put("range", extent.range());
    put("step", extent.step());
    put("boundary", List.of(extent.low(), extent.high()));
    put("pml_cells", extent.pmlCells());
    put("bloch_phase", extent.blochPhase() + " deg");
    for (Extent.Refinement fine : extent.refinements()) {
      heading("[[grid." + axis + ".refine]]");
      put("range", fine.range());
      put("step", fine.step());
    }
  }

  private String name(Material material) {
    return material instanceof Material.Conductor
        ? "pec"
        : "material" + materials.indexOf(material);
  }

  private void material(Material material) {
    switch (material) {
      case Material.Conductor _ -> {}
      case Material.Constant constant -> {
        heading("[materials." + name(material) + "]");
        put("n", constant.n());
        put("k", constant.k());
      }
      case Material.Table table -> {
        heading("[materials." + name(material) + "]");
        put("name", table.name());
        put("table", table.samples());
      }
    }
  }

  private void shape(Shape shape) {
    heading("[[shape]]");
    put("material", name(shape.material()));
    switch (shape) {
      case Shape.Box box -> {
        put("type", "box");
        region(box.bounds());
      }
      case Shape.Sphere sphere -> {
        put("type", "sphere");
        put("centre", sphere.centre());
        put("radius", sphere.radius());
      }
      case Shape.Cylinder cylinder -> {
        put("type", "cylinder");
        put("centre", cylinder.centre());
        put("radius", cylinder.radius());
        put("axis", cylinder.axis());
        put(cylinder.axis(), cylinder.length());
      }
      case Shape.Polygon polygon -> {
        put("type", "polygon");
        put("vertices", polygon.vertices());
        put("axis", polygon.axis());
        put(polygon.axis(), polygon.length());
      }
    }
  }

  private void source(LightSource source) {
    heading("[[source]]");
    switch (source) {
      case LightSource.Dipole dipole -> {
        put("type", "dipole");
        put("position", dipole.position());
        put("polarisation", dipole.polarisation());
      }
      case LightSource.PlaneWave wave -> {
        put("type", "plane_wave");
        put("direction", wave.direction());
        region(wave.lit());
        put("polarisation", wave.polarisation());
        put("angle", wave.angle() + " deg");
        put("azimuth", wave.azimuth() + " deg");
      }
    }
    put("amplitude", source.amplitude());
    put("phase", source.phase() + " deg");
  }

  private void port(Port port) {
    heading("[[port]]");
    put("name", port.name());
    plane(port.direction(), port.position(), port.window());
    put("mode", port.mode());
    put("excite", port.isExcited());
  }

  private void monitor(Monitor monitor) {
    heading("[[monitor]]");
    put("name", monitor.name());
    switch (monitor) {
      case Monitor.Plane plane -> plane(plane.direction(), plane.position(), plane.window());
      case Monitor.Box box -> {
        put("direction", box.inward() ? "in" : "out");
        region(box.region());
      }
    }
  }

  private void plane(Direction direction, double position, Region window) {
    put("direction", direction);
    put(direction.axis(), position);
    region(window);
  }

  private void region(Region region) {
    for (Axis axis : Axis.values()) {
      if (!region.along(axis).equals(Span.ALL)) {
        put(axis, region.along(axis));
      }
    }
  }

  private void heading(String heading) {
    text.append('\n').append(heading).append('\n');
  }

  private void put(Object key, Object value) {
    text.append(key).append(" = ").append(literal(value)).append('\n');
  }

  private static String literal(Object value) {
    return switch (value) {
      case Double number -> Double.toString(number + 0.0).replace("Infinity", "inf");
      case Integer _, Boolean _ -> value.toString();
      case List<?> items ->
          items.stream().map(SceneWriter::literal).collect(Collectors.joining(", ", "[", "]"));
      case Span span -> literal(List.of(span.from(), span.to()));
      case Point point -> literal(List.of(point.x(), point.y(), point.z()));
      case Shape.Vertex vertex -> literal(List.of(vertex.first(), vertex.second()));
      case Material.Sample sample ->
          literal(List.of(sample.wavelength(), sample.index().n(), sample.index().k()));
      default -> "\"" + Toml.tomlEscape(value.toString()) + "\"";
    };
  }
}
