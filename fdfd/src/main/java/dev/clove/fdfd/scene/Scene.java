package dev.clove.fdfd.scene;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A device, its grid, its light and what is measured.
 *
 * {@snippet :
 * Scene scene = Scene.builder()
 *     .grid(Axis.X, Extent.of(-1000, 1000, 20))
 *     .grid(Axis.Y, Extent.of(-800, 800, 20))
 *     .background(Material.of(1.444))
 *     .add(new Shape.Box(Material.of(2.85), Region.ALL.y(-200, 200)))
 *     .add(Port.at("in", Direction.PLUS_X, -800).excited())
 *     .add(Port.at("out", Direction.MINUS_X, 800))
 *     .wavelengths(1500, 1550, 1600)
 *     .build();
 * }
 *
 * @param grid the axes along which the scene varies. Along any other it is as it is at 0, for ever
 * @param background what lies around the shapes
 * @param shapes the bodies, later ones over earlier ones
 * @param sources the light that does not enter by a port; all of it shines in one solve
 * @param ports numbered from 1 in this order
 * @param monitors the surfaces whose power is measured
 * @param wavelengths in vacuum, rising
 */
public record Scene(
    Map<Axis, Extent> grid,
    Material background,
    List<Shape> shapes,
    List<LightSource> sources,
    List<Port> ports,
    List<Monitor> monitors,
    List<Double> wavelengths)
    implements Serializable {
  /** Sorts the wavelengths, and refuses parts that do not fit together. */
  public Scene {
    grid = Map.copyOf(grid);
    shapes = List.copyOf(shapes);
    sources = List.copyOf(sources);
    ports = List.copyOf(ports);
    monitors = List.copyOf(monitors);
    wavelengths = wavelengths.stream().distinct().sorted().toList();
    Checks.that(!grid.isEmpty(), "the grid needs at least one axis");
    Checks.that(!wavelengths.isEmpty(), "a scene needs at least one wavelength");
    wavelengths.forEach(wavelength -> Checks.positive("a wavelength", wavelength));
    for (Material material : materials(background, shapes)) {
      if (material instanceof Material.Table table) {
        wavelengths.forEach(table::at);
      }
    }
    var placement = new Placement(grid);
    sources.forEach(placement::check);
    ports.forEach(placement::check);
    monitors.forEach(placement::check);
  }

  /** An empty scene in vacuum. */
  public static Builder builder() {
    return new Builder();
  }

  /** The same scene at other wavelengths. */
  public Scene withWavelengths(List<Double> nanometres) {
    return new Scene(grid, background, shapes, sources, ports, monitors, nanometres);
  }

  /** Each material once, the background first. */
  public List<Material> materials() {
    return materials(background, shapes);
  }

  private static List<Material> materials(Material background, List<Shape> shapes) {
    return Stream.concat(Stream.of(background), shapes.stream().map(Shape::material))
        .distinct()
        .toList();
  }

  /** Collects the parts of a scene. */
  public static final class Builder {
    private final Map<Axis, Extent> grid = new EnumMap<>(Axis.class);
    private final List<Shape> shapes = new ArrayList<>();
    private final List<LightSource> sources = new ArrayList<>();
    private final List<Port> ports = new ArrayList<>();
    private final List<Monitor> monitors = new ArrayList<>();
    private List<Double> wavelengths = List.of();
    private Material background = Material.vacuum();

    private Builder() {}

    /** Gives an axis its grid. */
    public Builder grid(Axis axis, Extent extent) {
      grid.put(axis, extent);
      return this;
    }

    /** Sets what lies around the shapes. */
    public Builder background(Material material) {
      background = material;
      return this;
    }

    /** Adds a shape, over the earlier ones. */
    public Builder add(Shape shape) {
      shapes.add(shape);
      return this;
    }

    /** Adds a source. */
    public Builder add(LightSource source) {
      sources.add(source);
      return this;
    }

    /** Adds a port. Ports are numbered from 1 in this order. */
    public Builder add(Port port) {
      ports.add(port);
      return this;
    }

    /** Adds a monitor. */
    public Builder add(Monitor monitor) {
      monitors.add(monitor);
      return this;
    }

    /** Sets the wavelengths. */
    public Builder wavelengths(double... nanometres) {
      wavelengths = Arrays.stream(nanometres).boxed().toList();
      return this;
    }

    /** Sets {@code count} wavelengths at even steps, both ends included, to ten digits. */
    public Builder sweep(double from, double to, int count) {
      return wavelengths(steps(from, to, count).toArray());
    }

    static DoubleStream steps(double from, double to, int count) {
      Checks.positive("a wavelength", from);
      Checks.positive("a wavelength", to);
      Checks.that(
          count >= 2 && count <= 100_000, "a sweep has 2 to 100000 wavelengths, not " + count);
      var digits = new MathContext(10);
      return IntStream.range(0, count)
          .mapToDouble(
              i -> new BigDecimal(from + (to - from) * i / (count - 1), digits).doubleValue());
    }

    /**
     * The scene.
     *
     * @throws SceneException if it has no grid or no wavelength, or a part lies outside the grid
     */
    public Scene build() {
      return new Scene(grid, background, shapes, sources, ports, monitors, wavelengths);
    }
  }
}
