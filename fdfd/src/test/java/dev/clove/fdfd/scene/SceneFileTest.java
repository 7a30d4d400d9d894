package dev.clove.fdfd.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SceneFileTest {
  private static final String SCENE =
      """
      format = 1
      unit = "um"
      wavelengths = { from = "1500 nm", to = 1.6, count = 3 }
      background = "oxide"
      [grid]
      step = "20nm"
      x = [-1, 1]
      y = { range = ["-0.5 µm", 0.5], boundary = ["pmc", "PML"], refine = [{ range = [0, 0.1], step = 0.005 }] }
      [materials]
      oxide = { n = 1.444 }
      gold = { table = [[1.4, 0.4, 9], [1.7, 0.7, 12]] }
      [[shape]]
      type = "cylinder"
      material = "gold"
      center = [0.1, 0]
      radius = 0.22
      [[shape]]
      type = "polygon"
      material = "pec"
      vertices = [[0, 0], [1, 0], [0, 1]]
      z = [-inf, 0.2]
      [[source]]
      type = "dipole"
      position = [0.25, 0.125]
      polarisation = "z"
      phase = "90 deg"
      [[source]]
      type = "plane_wave"
      direction = "-x"
      x = 0.9
      polarisation = "s"
      angle = "0.5 rad"
      [[port]]
      name = "in \\"1\\""
      direction = "+x"
      x = -0.8
      y = [-0.3, 0.3]
      mode = "tm1"
      excite = true
      [[monitor]]
      name = "loss"
      direction = "in"
      x = [-0.5, 0.5]
      """;

  @TempDir Path folder;

  private Scene read(String text) throws IOException {
    return SceneFile.read(Files.writeString(folder.resolve("scene.toml"), text)).scene();
  }

  @Test
  void aFileGivesTheSceneThatJavaBuilds() throws IOException {
    var gold =
        new Material.Table(
            "gold",
            List.of(
                new Material.Sample(1400, new Material.Constant(0.4, 9)),
                new Material.Sample(1700, new Material.Constant(0.7, 12))));
    Scene built =
        Scene.builder()
            .sweep(1600, 1500, 3)
            .background(Material.of(1.444))
            .grid(Axis.X, Extent.of(-1000, 1000, 20))
            .grid(
                Axis.Y,
                Extent.of(-500, 500, 20)
                    .withBoundary(Boundary.PMC, Boundary.PML)
                    .refined(0, 100, 5))
            .add(new Shape.Cylinder(gold, new Shape.Vertex(100, 0), 220, Axis.Z, Span.ALL))
            .add(
                new Shape.Polygon(
                    Material.conductor(),
                    List.of(
                        new Shape.Vertex(0, 0),
                        new Shape.Vertex(1000, 0),
                        new Shape.Vertex(0, 1000)),
                    Axis.Z,
                    new Span(Double.NEGATIVE_INFINITY, 200)))
            .add(new LightSource.Dipole(new Point(250, 125, 0), Point.unit(Axis.Z), 1, 90))
            .add(
                LightSource.PlaneWave.from(Direction.MINUS_X, 900, LightSource.Polarisation.S)
                    .tilted(Math.toDegrees(0.5), 0))
            .add(
                Port.at("in \"1\"", Direction.PLUS_X, -800)
                    .within(Region.ALL.y(-300, 300))
                    .withMode(Mode.tm(1))
                    .excited())
            .add(new Monitor.Box("loss", Region.ALL.x(-500, 500), true))
            .build();
    assertThat(read(SCENE)).isEqualTo(built);
    assertThat(read("\uFEFF" + SCENE.replace("\n", "\r\n"))).isEqualTo(built);
    assertThat(read(SceneFile.format(built))).isEqualTo(built);
    assertThat(gold.at(1550).k()).isCloseTo(10.5, within(1e-12));
  }

  @Test
  void wavelengthsMayBeRangesAndSingleOnesTogether() throws IOException {
    String ranges =
        "[1.45, { from = 1.5, to = 1.6, count = 3 }, { from = 1.54, to = 1.56, count = 3 }]";
    assertThat(read(SCENE.replaceFirst("\\{ from.*", ranges)).wavelengths())
        .containsExactly(1450.0, 1500.0, 1540.0, 1550.0, 1560.0, 1600.0);
  }

  private List<Shape> shapes(String... keys) throws IOException {
    String shapes =
        Stream.of(keys)
            .map(each -> "{ material = 2, " + each + " }")
            .collect(Collectors.joining(", "));
    return read("unit = 'nm'\nwavelengths = 1550\ngrid = { step = 1, x = [0, 9] }\nshape = ["
            + shapes
            + "]")
        .shapes();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          box      | x = [0, 1], z = [-inf, 2]                | x = [10, 11], z = [-inf, 32]
          sphere   | radius = 1, centre = [1, 2, 3]           | radius = 1, centre = [11, -18, 33]
          cylinder | radius = 1, axis = "y", centre = [1, 3], y = [0, 1] | radius = 1, axis = "y", centre = [11, 33], y = [-20, -19]
          polygon  | vertices = [[0, 0], [1, 0], [0, 1]]      | vertices = [[10, -20], [11, -20], [10, -19]]
          """)
  void aRepeatIsItsCopiesWrittenOut(String type, String first, String second) throws IOException {
    String kind = "type = '" + type + "', ";
    assertThat(shapes(kind + first + ", repeat = { count = 2, x = 10, y = -20, z = 30 }"))
        .isEqualTo(shapes(kind + first, kind + second));
  }

  @Test
  void twoRepeatsMakeALattice() throws IOException {
    assertThat(
            shapes(
                "type = 'sphere', radius = 1, centre = [0], repeat = [{ count = 3, x = 4 }, { count = 2, x = 2, y = 3 }]"))
        .map(shape -> ((Shape.Sphere) shape).centre())
        .extracting(centre -> (int) centre.x() + "," + (int) centre.y())
        .containsExactly("0,0", "4,0", "8,0", "2,3", "6,3", "10,3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { count = 0, x = 1 }                             | 1 to 10000 copies, not 0
          [{ count = 200, x = 1 }, { count = 200, y = 1 }] | 1 to 10000 copies, not 40000
          { count = 2 }                                    | the step from one copy to the next
          { count = 2, y = 1 }                             | endless along this step
          3                                                | takes a table
          { count = 2, x = inf }                           | x must be finite
          { cuont = 2, x = 1 }                             | did you mean 'count'?
          """)
  void aWrongRepeatIsRefused(String repeat, String cause) {
    assertThatThrownBy(() -> shapes("type = 'box', x = [0, 1], repeat = " + repeat))
        .isInstanceOf(SceneException.class)
        .hasMessageContainingAll("scene.toml:4: ", cause);
  }

  @Test
  void aSceneSurvivesSerialisation() throws Exception {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(read(SCENE));
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      assertThat(in.readObject()).isEqualTo(read(SCENE));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      format = 1        | format = 2           | 1  | reads format 1, not 2
      unit = "um"       | `#`                  | 7  | -1 has no unit
      unit = "um"       | unit = "inch"        | 2  | unknown unit 'inch'
      count = 3         | count = 0            | 3  | 2 to 100000 wavelengths
      background        | backgrond            | 4  | did you mean 'background'?
      "20nm"            | "20 nmm"             | 6  | unknown unit 'nmm'
      "20nm"            | "0,02 um"            | 6  | decimal point
      "20nm"            | 20nm                 | 6  | nm
      [-1, 1]           | [1, -1]              | 7  | from low to high
      "PML"             | "periodic"           | 8  | at both ends
      n = 1.444         | n = nan              | 10 | a finite number
      [1.7, 0.7, 12]    | [1.59, 0.7, 12]      | 11 | not extrapolated to 1600 nm
      "cylinder"        | "cilinder"           | 13 | did you mean 'cylinder'?
      material = "gold" | material = "glod"    | 14 | did you mean 'gold'?
      radius = 0.22     | raduis = 0.22        | 16 | did you mean 'radius'?
      radius = 0.22     | radius = -1          | 16 | a positive length
      radius = 0.22     | `#`                  | 12 | shape needs 'radius'
      [0, 1]]           | [2, 0]]              | 20 | on one line
      [0.25, 0.125]     | [1.25, 0.125]        | 22 | x = 1250 nm is outside the grid
      "90 deg"          | 90                   | 26 | an angle with its unit
      direction = "+x"  | direction = "x"      | 35 | choose from +x, -x
      "tm1"             | "first"              | 38 | such as "TE0"
      excite = true     | excite = "yes"       | 39 | true or false
      "loss"            | "converged"          | 40 | a column of the spectrum
      "loss"            | "a\\nb"              | 40 | line break
      """)
  void aFaultNamesItsLine(String right, String wrong, int line, String cause) {
    assertThat(SCENE).containsOnlyOnce(right);
    assertThatThrownBy(() -> read(SCENE.replace(right, wrong)))
        .isInstanceOf(SceneException.class)
        .hasMessageStartingWith(folder.resolve("scene.toml") + ":" + line + ": ")
        .hasMessageContaining(cause);
  }

  private Scene withTable(String table) throws IOException {
    Files.writeString(folder.resolve("gold.csv"), table.translateEscapes());
    return read(SCENE.replace("table = [[1.4, 0.4, 9], [1.7, 0.7, 12]]", "file = \"gold.csv\""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "wavelength_nm,n,k\n1400,0.4,9\n1700,0.7,12",
        "\uFEFFGold, evaporated\r\n\r\nWavelength (µm);N;K;\r\n1,7;0,7;12;\r\n;;;\r\n1,4;0,4;9;\r\n",
        "# lambda/nm   k   n\n# measured\n 1.4e3  9  0.4\n 1700  12  .7\n",
        "\"wl [um]\"\t\"n\"\n1.4\t0.4\n1.7\t0.7\n\n\"wl [um]\"\t\"k\"\n1.4\t9\n1.7\t12\n"
      })
  void aTableReadsAsPeopleSaveIt(String table) throws IOException {
    assertThat(withTable(table)).isEqualTo(read(SCENE));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      wl,n,k\\n1.4,0.4,9                      | gold.csv:1: the wavelengths have no unit
      1400,0.4,9                              | gold.csv:1: numbers come before any header
      wavelength_nm,n,k\\n1400,0,4,9          | gold.csv:2: 4 values
      wavelength_nm,n,k\\n1400,0.4            | gold.csv:2: k is missing
      wavelength_nm,n,k\\n1400,NaN,9          | gold.csv:2: n is 'NaN'
      wavelength_nm,n\\n1400,1\\n1400,2       | gold.csv:3: an earlier row
      wavelength_nm,n\\n#DIV/0!,1              | gold.csv:2: the wavelength is '#DIV/0!'
      wavelength_nm;n\\n1,400;1                | gold.csv:2: '1,400' may hold a thousands
      wavelength_nm,n,kappa\\n1400,1,2        | gold.csv:1: name the column 'kappa' k
      """)
  void aDoubtfulTableIsRefused(String table, String message) {
    assertThatThrownBy(() -> withTable(table))
        .isInstanceOf(SceneException.class)
        .hasMessageContaining(message);
  }
}
