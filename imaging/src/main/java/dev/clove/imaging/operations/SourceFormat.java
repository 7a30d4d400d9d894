package dev.clove.imaging.operations;

import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.Values;
import java.util.regex.Pattern;

/** The {@code format} of a source. Of a babl format, only a lack of colour or of alpha matters. */
final class SourceFormat {
  private static final Code CODE = Code.of(SourceFormat.class, "source-format.cl");
  private static final String ACCEPTS = "a format of floats, such as Y float or R'G'B'A float";
  private static final Pattern NAME =
      Pattern.compile("(Y(['~]?)a?|R(['~]?a?)G\\3B\\3)A? (float|double)");

  static final Property<String> FORMAT =
      new Property<>(
          "format",
          String.class,
          "RGBA float",
          ACCEPTS,
          "With Y the colours turn grey, and without A opaque",
          SourceFormat::checked);

  private SourceFormat() {}

  /** What the format keeps of a plane of straight linear light. */
  static Plane reduce(Values values, Plane source) {
    String name = values.get(FORMAT);
    Plane colours = name.startsWith("Y") ? source.map(CODE.call("source_format_grey")) : source;
    return name.contains("A ") ? colours : colours.map(CODE.call("source_format_opaque"));
  }

  private static String checked(String text) {
    if (!NAME.matcher(text.strip()).matches()) {
      throw new IllegalArgumentException("'" + text + "' is not " + ACCEPTS);
    }
    return text.strip();
  }
}
