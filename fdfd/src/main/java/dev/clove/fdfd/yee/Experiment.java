package dev.clove.fdfd.yee;

import dev.clove.fdfd.Complex;
import dev.clove.fdfd.Problem;
import dev.clove.fdfd.YeeGrid;
import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.LightSource;
import dev.clove.fdfd.scene.Monitor;
import dev.clove.fdfd.scene.Port;
import dev.clove.fdfd.scene.SceneException;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** A scene at one wavelength: the equation, the currents that drive it, and what is read off. */
public final class Experiment {
  private final Layout layout;
  private final Medium medium;
  private final Mesh mesh;
  private final List<Illumination> illuminations;
  private final double[] bloch = new double[3];
  private final Map<String, PortWaves> ports = new HashMap<>();

  /** Finds the ports' modes, and refuses sources that the materials around them do not allow. */
  public Experiment(Layout layout, Medium medium) {
    this.layout = layout;
    this.medium = medium;
    mesh = medium.mesh();
    illuminations =
        layout.litRegions().stream().map(region -> new Illumination(region, medium)).toList();
    Arrays.setAll(bloch, this::blochPhase);
    Map<List<Object>, List<Port>> alike = new LinkedHashMap<>();
    for (Port port : layout.scene().ports()) {
      if (Arrays.stream(bloch).anyMatch(phase -> phase != 0)) {
        throw new SceneException(
            port,
            "a port cannot be used with a Bloch phase or an oblique plane wave; use a monitor");
      }
      var section = new CrossSection(medium, layout.face(port));
      if (section.places().isEmpty()) {
        throw new SceneException(port, "port '" + port.name() + "' lies in a conductor");
      }
      alike.computeIfAbsent(section.signature(), _ -> new ArrayList<>()).add(port);
    }
    alike.values().forEach(this::findModes);
  }

  /**
   * Ports on equal cross-sections share its factors, which are too large to keep beside another's.
   */
  private void findModes(List<Port> alike) {
    var guide = new Guide(new CrossSection(medium, layout.face(alike.getFirst())), medium.omega());
    for (Port port : alike) {
      ports.put(port.name(), new PortWaves(port, layout.face(port), medium, guide.find(port)));
    }
  }

  private double blochPhase(int axis) {
    double given = Math.toRadians(mesh.ruler(axis).extent().blochPhase());
    double[] needed =
        illuminations.stream().flatMapToDouble(wave -> wave.bloch(axis).stream()).toArray();
    if (needed.length > 0
        && (given != 0
            || Arrays.stream(needed).anyMatch(phase -> Math.abs(phase - needed[0]) > 1e-12))) {
      throw new SceneException(
          layout.litRegions().getLast().wave(),
          "a plane wave's angle sets the Bloch phase in %s, so neither the grid nor another wave can set a different one"
              .formatted(Axis.values()[axis]));
    }
    return (needed.length > 0 ? needed[0] : given) + 0.0;
  }

  /** How far the field in a cell beyond the grid lags that in the cell it wraps to. */
  static double lag(Mesh mesh, double[] bloch, Cell cell) {
    double lag = 0;
    for (int axis = 0; axis < 3; axis++) {
      lag += bloch[axis] * Math.floorDiv(cell.along(axis), mesh.ruler(axis).count());
    }
    return lag;
  }

  public Medium medium() {
    return medium;
  }

  public List<PortWaves> ports() {
    return layout.scene().ports().stream().map(this::waves).toList();
  }

  /** The equation, driven by a port or else by the scene's sources. */
  public Problem problem(Optional<Port> excited, Arena arena) {
    var grid =
        new YeeGrid(
            medium.forSolver(0, bloch), medium.forSolver(1, bloch), medium.forSolver(2, bloch));
    HostArray epsilon = HostArray.zeros(arena, ElementType.COMPLEX128, grid.shape());
    everywhere(
        (component, cell) ->
            medium.epsilon(component, cell).store(epsilon, mesh.index(component, cell)));
    HostArray density = HostArray.zeros(arena, ElementType.COMPLEX128, grid.shape());
    var currents =
        new Currents(
            medium, (index, value) -> Complex.at(density, index).plus(value).store(density, index));
    excited.ifPresentOrElse(port -> waves(port).addTo(currents), () -> addSources(currents));
    Problem problem = Problem.of(grid, Complex.of(medium.omega()), epsilon, density);
    if (medium.hasFixedField()) {
      problem = problem.withPec(mask(arena, grid, medium::isFixed));
    }
    return mesh.hasMagneticWall()
        ? problem.withPmc(mask(arena, grid, mesh::isMagneticWall))
        : problem;
  }

  private void addSources(Currents currents) {
    illuminations.forEach(wave -> wave.addTo(currents));
    addDipoles(currents);
  }

  /** Refuses a dipole that cannot radiate. Plane waves were checked when they were made. */
  public void checkSources() {
    addDipoles(new Currents(medium, (_, _) -> {}));
  }

  private void addDipoles(Currents currents) {
    for (LightSource source : layout.scene().sources()) {
      if (source instanceof LightSource.Dipole dipole) {
        PointCurrent.add(dipole, medium, bloch, currents);
      }
    }
  }

  private PortWaves waves(Port port) {
    return Objects.requireNonNull(ports.get(port.name()));
  }

  private void everywhere(BiConsumer<Integer, Cell> visitor) {
    IntStream.range(0, 3)
        .forEach(
            component ->
                new Cell(0, 0, 0)
                    .through(mesh.lastCell(), cell -> visitor.accept(component, cell)));
  }

  private HostArray mask(Arena arena, YeeGrid grid, BiPredicate<Integer, Cell> test) {
    HostArray mask = HostArray.zeros(arena, ElementType.UINT8, grid.shape());
    everywhere(
        (component, cell) ->
            mask.data()
                .set(
                    ValueLayout.JAVA_BYTE,
                    mesh.index(component, cell),
                    (byte) (test.test(component, cell) ? 1 : 0)));
    return mask;
  }

  /** A solved array as a field, which goes on beyond the grid with its Bloch phases. */
  public Field field(HostArray electric) {
    return (component, cell) -> {
      Complex value = Complex.at(electric, mesh.index(component, cell));
      double lag = lag(mesh, bloch, cell);
      return lag == 0 ? value : value.times(Complex.polar(1, -lag));
    };
  }

  /** The amplitude that leaves by each port, over the one that enters by the excited port. */
  public Map<String, Complex> amplitudes(Field field, Optional<Port> excited) {
    Map<String, Complex> amplitudes = new LinkedHashMap<>();
    Complex entering = excited.map(port -> waves(port).entering(field)).orElse(Complex.ONE);
    ports.forEach((name, waves) -> amplitudes.put(name, waves.leaving(field).dividedBy(entering)));
    return amplitudes;
  }

  public double power(Field field, Monitor monitor) {
    return layout.faces(monitor).stream()
        .mapToDouble(face -> Flux.power(medium, face, field))
        .sum();
  }
}
