package dev.clove.fdfd.scene;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.clove.fdfd.internal.Lengths;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads n and k by wavelength from delimited text. A header names the columns, and lines above it
 * are a title. A second header may give k in a block of its own.
 */
final class IndexFile {
  private static final Pattern WAVELENGTH =
      Pattern.compile("(?:wavelengths?|wl|lambda|λ)[\\s_,/(\\[]*(?:in )?(\\p{L}*)[)\\]]?");

  /** A spreadsheet's error, such as #N/A or #DIV/0!, is a missing value and not a comment. */
  private static final Pattern COMMENT = Pattern.compile("\\s*#(?!N/A|[A-Z/0]+[!?])");

  private final Path file;
  private final Optional<String> givenUnit;
  private final Map<Double, Double> n = new TreeMap<>();
  private final Map<Double, Double> k = new TreeMap<>();
  private final Map<Double, Entry> rows = new TreeMap<>();

  /** Which column holds what; -1 for none. */
  private record Header(char delimiter, int width, int wavelength, String unit, int n, int k) {}

  private IndexFile(Path file, Optional<String> givenUnit) {
    this.file = file;
    this.givenUnit = givenUnit;
  }

  /** Reads the file that an entry names, from beside the scene. */
  static List<Material.Sample> read(Entry name, Optional<String> unit) throws IOException {
    Path file;
    try {
      file = name.file().resolveSibling(name.string());
    } catch (InvalidPathException e) {
      throw name.fault(String.valueOf(e.getMessage()));
    }
    if (!Files.isRegularFile(file)) {
      throw name.fault("there is no file " + file);
    }
    return new IndexFile(file, unit).samples();
  }

  private List<Material.Sample> samples() throws IOException {
    List<String> lines = Entry.text(file).lines().toList();
    Header header = null;
    for (int i = 0; i < lines.size(); i++) {
      String text = lines.get(i);
      var line = new Entry(file, i + 1, "line", text);
      Optional<Header> next = header(line);
      if (next.isPresent()) {
        header = next.get();
      } else if (header != null && !COMMENT.matcher(text).lookingAt()) {
        row(line, header);
      } else if (header == null
          && text.matches("[-+\\d.eE,;\\s\"]*\\d[-+\\d.eE,;\\s\"]*")
          && !text.strip().matches("[-\\d]+[,;]*")) {
        throw line.fault(
            "numbers come before any header; put a line such as wavelength_nm,n,k above them");
      }
    }
    if (header == null) {
      throw new SceneException(file + ": no line names the columns, such as wavelength_nm,n,k");
    }
    List<Material.Sample> samples = new ArrayList<>();
    rows.forEach(
        (wavelength, line) -> {
          Double real = n.get(wavelength);
          Double imaginary = k.isEmpty() ? Double.valueOf(0) : k.get(wavelength);
          if (real == null || imaginary == null) {
            throw line.fault(
                "there is no %s for %s"
                    .formatted(real == null ? "n" : "k", Lengths.show(wavelength)));
          }
          samples.add(
              line.make(
                  () -> new Material.Sample(wavelength, new Material.Constant(real, imaginary))));
        });
    return samples;
  }

  private Optional<Header> header(Entry line) {
    for (char delimiter : new char[] {'\t', ';', ',', '|', ' '}) {
      List<String> names =
          cells(line.string().replaceFirst("^\\s*#\\s*", "").toLowerCase(Locale.ROOT), delimiter);
      for (int column = 0; column < names.size(); column++) {
        Matcher wavelength = WAVELENGTH.matcher(names.get(column));
        if (wavelength.matches() && (names.contains("n") || names.contains("k"))) {
          for (String name : names) {
            if (names.indexOf(name) != names.lastIndexOf(name) && !name.isEmpty()) {
              throw line.fault("two columns are named '" + name + "'");
            }
            if (name.matches("k\\W.*|kappa|κ|.*extinction.*") && !names.contains("k")) {
              throw line.fault("name the column '" + name + "' k, if that is what it holds");
            }
          }
          return Optional.of(
              new Header(
                  delimiter,
                  names.size(),
                  column,
                  unit(line, wavelength.group(1)),
                  names.indexOf("n"),
                  names.indexOf("k")));
        }
      }
    }
    return Optional.empty();
  }

  private String unit(Entry line, String named) {
    if (named.isEmpty()) {
      return givenUnit.orElseThrow(
          () ->
              line.fault(
                  "the wavelengths have no unit; name the column wavelength_nm or wavelength_um, or give the material unit = \"um\""));
    }
    double size = line.make(() -> Units.scale(BigDecimal.ONE, named));
    if (givenUnit.isPresent() && Units.scale(BigDecimal.ONE, givenUnit.get()) != size) {
      throw line.fault(
          "the wavelengths are in %s here, but in %s in the scene"
              .formatted(named, givenUnit.get()));
    }
    return named;
  }

  private void row(Entry line, Header header) {
    List<String> cells = cells(line.string(), header.delimiter);
    if (cells.stream().allMatch(String::isEmpty)) {
      return;
    }
    if (cells.stream().skip(header.width).anyMatch(cell -> !cell.isEmpty())) {
      throw line.fault(
          "%s values, but the header names %s columns".formatted(cells.size(), header.width));
    }
    double wavelength =
        Units.scale(number(line, cells, header.wavelength, "the wavelength"), header.unit);
    String written = cells.get(header.wavelength);
    if (header.unit.equals("nm")
        && (written.matches("\\d{1,2},\\d{3}")
            || (written.contains(".")
                && cells.stream().anyMatch(cell -> cell.matches("\\d+,\\d+"))))) {
      throw line.fault(
          "'" + written + "' may hold a thousands separator; write numbers without any");
    }
    rows.putIfAbsent(wavelength, line);
    if (header.n >= 0) {
      keep(line, n, wavelength, number(line, cells, header.n, "n"));
    }
    if (header.k >= 0) {
      keep(line, k, wavelength, number(line, cells, header.k, "k"));
    }
  }

  private static void keep(
      Entry line, Map<Double, Double> column, double wavelength, BigDecimal value) {
    Double earlier = column.put(wavelength, value.doubleValue());
    if (earlier != null && earlier != value.doubleValue()) {
      throw line.fault("an earlier row has other values for " + Lengths.show(wavelength));
    }
  }

  private static BigDecimal number(Entry line, List<String> cells, int column, String what) {
    String text = column < cells.size() ? cells.get(column) : "";
    try {
      return new BigDecimal(text.replace(',', '.'));
    } catch (NumberFormatException e) {
      throw line.fault(
          text.isEmpty() ? what + " is missing" : "%s is '%s', not a number".formatted(what, text));
    }
  }

  /** A line that is not delimited text is one cell. */
  private static List<String> cells(String line, char delimiter) {
    String text = delimiter == ' ' ? line.strip().replaceAll("\\s+", " ") : line;
    try {
      return text.isEmpty()
          ? List.of()
          : CsvReader.builder()
              .fieldSeparator(delimiter)
              .trimWhitespacesAroundQuotes(true)
              .ofSingleCsvRecord(text)
              .getFields()
              .stream()
              .map(Units::plain)
              .toList();
    } catch (CsvParseException _) {
      return List.of(line);
    }
  }
}
