package dev.clove.cli;

import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Scalar;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.Pictures;
import dev.clove.stencil.Grid;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code NAME=VALUE} words of a stencil: numbers, and arrays that become grids. */
final class GridBindings {
  private static final Pattern PRECISION = Pattern.compile("(.*:.*):(float|double)");

  private final Map<String, String> arrays = new LinkedHashMap<>();
  private final Map<String, Object> values = new LinkedHashMap<>();
  private final Map<String, HostArray> files = new HashMap<>();
  private final Arena arena;
  private boolean doubles;
  private long bytes;

  /** Reads the files into {@code arena}, so that a device can be chosen for what they hold. */
  GridBindings(List<String> words, List<String> names, Arena arena, Report report) {
    this.arena = arena;
    for (String word : words) {
      String[] parts = word.split("=", 2);
      if (parts.length < 2 || parts[1].isEmpty()) {
        throw Exit.wrong("expected NAME=VALUE, not '" + word + "'");
      }
      String name = parts[0];
      if (!names.contains(name)) {
        throw Exit.wrong(
            "the stencil does not use '" + name + "'; its names are " + String.join(", ", names));
      }
      if (arrays.containsKey(name) || values.containsKey(name)) {
        throw Exit.wrong("'" + name + "' is given twice");
      }
      try {
        add(name, parts[1], note -> report.note("note: " + name + ": " + note));
      } catch (IOException | IllegalArgumentException e) {
        throw new IllegalArgumentException("'" + name + "': " + Exit.of(e).message(), e);
      }
    }
  }

  private void add(String name, String text, Consumer<String> notes) throws IOException {
    if (Shapes.isNew(text)) {
      needs(precision(text), shape(text));
      arrays.put(name, text);
      return;
    }
    HostArray array = read(text, notes);
    if (array.shape().length == 0) {
      values.put(name, array.getDouble(0));
      return;
    }
    needs(array.type() == ElementType.FLOAT64 ? Scalar.DOUBLE : Scalar.FLOAT, array.shape());
    arrays.put(name, text);
    files.put(name, array);
  }

  private HostArray read(String text, Consumer<String> notes) throws IOException {
    Path file = Path.of(text);
    if (Save.isNpy(file)) {
      HostArray stored = Npy.read(file, arena);
      // The narrowest type that holds every value of the file's.
      ElementType part = stored.type().part();
      boolean narrow = part.bytes() < Float.BYTES || part == ElementType.FLOAT32;
      return HostTypes.convert(
          stored, narrow ? ElementType.FLOAT32 : ElementType.FLOAT64, text, notes);
    }
    if (text.matches(".*\\.[a-zA-Z]{2,}")) {
      return Pictures.readLinear(Inputs.require(file), arena);
    }
    double[] numbers =
        Literals.words(text).stream().mapToDouble(word -> number(word, text)).toArray();
    return text.contains(",")
        ? HostArray.of(numbers, numbers.length).convert(ElementType.FLOAT32)
        : HostArray.of(numbers);
  }

  private static double number(String word, String text) {
    try {
      return ((Number) Literals.value(Scalar.DOUBLE, List.of(word))).doubleValue();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "expected a number, zeros:SHAPE, random:SHAPE, a .npy file, a picture or a list of numbers, not '"
              + text
              + "'",
          e);
    }
  }

  private void needs(Scalar type, long[] shape) {
    doubles |= type == Scalar.DOUBLE;
    bytes = (long) (bytes + (double) Shapes.count(shape) * type.bytes());
  }

  private static Scalar precision(String text) {
    return text.endsWith(":double") ? Scalar.DOUBLE : Scalar.FLOAT;
  }

  private static long[] shape(String text) {
    Matcher suffixed = PRECISION.matcher(text);
    return Shapes.after(suffixed.matches() ? suffixed.group(1) : text);
  }

  DeviceChoice narrow(DeviceChoice choice) {
    return (doubles ? choice.needingDoubles() : choice).needingMemory(bytes);
  }

  /** Copies the arrays to a device, and returns every name's grid or number. */
  Map<String, Object> place(Device device) {
    arrays.forEach(
        (name, text) -> {
          try {
            values.put(name, grid(device, name, text));
          } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'" + name + "': " + e.getMessage(), e);
          }
        });
    return values;
  }

  private Grid grid(Device device, String name, String text) {
    HostArray file = files.get(name);
    if (file != null) {
      return Grid.of(device, file);
    }
    Grid grid = Grid.zeros(device, precision(text), shape(text));
    if (text.startsWith("random:")) {
      HostArray random = HostArray.zeros(arena, HostTypes.of(grid.type()), grid.shape());
      HostTypes.fillRandom(random.data(), grid.type(), name);
      grid.write(random);
    }
    return grid;
  }
}
