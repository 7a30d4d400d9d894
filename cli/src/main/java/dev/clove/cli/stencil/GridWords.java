package dev.clove.cli.stencil;

import dev.clove.Scalar;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Report;
import dev.clove.cli.values.HostTypes;
import dev.clove.cli.values.Inputs;
import dev.clove.cli.values.Literals;
import dev.clove.cli.values.Save;
import dev.clove.cli.values.Shapes;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code NAME=VALUE} words of a stencil. A subclass makes grids of them. */
public abstract class GridWords {
  private static final Pattern PRECISION = Pattern.compile("(.*:.*):(float|double)");

  /**
   * Grids that are {@code random} hold what {@code new SplittableRandom(name.hashCode())} gives.
   */
  protected abstract void newGrid(String name, Scalar type, long[] shape, boolean random);

  /** A grid of {@code float32}, or a scalar if it has no axes. */
  protected abstract void array(String name, HostArray values);

  protected abstract void npy(String name, Path file, Consumer<String> notes) throws IOException;

  protected abstract void picture(String name, Path file) throws IOException;

  final void parse(
      List<String> words, List<String> names, Function<String, Path> files, Report report) {
    Set<String> given = new HashSet<>();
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
      if (!given.add(name)) {
        throw Exit.wrong("'" + name + "' is given twice");
      }
      try {
        add(name, parts[1], files, note -> report.note("note: " + name + ": " + note));
      } catch (IOException | IllegalArgumentException e) {
        throw new IllegalArgumentException("'" + name + "': " + Exit.of(e).message(), e);
      }
    }
  }

  private void add(String name, String text, Function<String, Path> files, Consumer<String> notes)
      throws IOException {
    if (Shapes.isNew(text)) {
      newGrid(name, precision(text), shape(text), text.startsWith("random:"));
    } else if (Save.isNpy(files.apply(text))) {
      npy(name, files.apply(text), notes);
    } else if (text.matches(".*\\.[a-zA-Z]{2,}")) {
      picture(name, Inputs.require(files.apply(text)));
    } else {
      double[] numbers =
          Literals.words(text).stream().mapToDouble(word -> number(word, text)).toArray();
      array(
          name,
          text.contains(",")
              ? HostArray.of(numbers, numbers.length).convert(ElementType.FLOAT32)
              : HostArray.of(numbers));
    }
  }

  /** Converts an array to the type that is {@link #holding} its own, with a note. */
  protected static HostArray widen(HostArray stored, Path file, Consumer<String> notes) {
    return HostTypes.convert(stored, holding(stored.type()), file.toString(), notes);
  }

  /** The narrowest type of grid that holds every value of a file's type. */
  public static ElementType holding(ElementType stored) {
    ElementType part = stored.part();
    return part.bytes() < Float.BYTES || part == ElementType.FLOAT32
        ? ElementType.FLOAT32
        : ElementType.FLOAT64;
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

  private static Scalar precision(String text) {
    return text.endsWith(":double") ? Scalar.DOUBLE : Scalar.FLOAT;
  }

  private static long[] shape(String text) {
    Matcher suffixed = PRECISION.matcher(text);
    return Shapes.after(suffixed.matches() ? suffixed.group(1) : text);
  }
}
