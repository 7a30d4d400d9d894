package dev.clove.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What precedes the elements in a {@code .npy} file: a version, a length and a Python dict. */
record NpyHeader(ElementType type, ByteOrder order, boolean fortranOrder, long[] shape) {
  private static final String MAGIC = "\u0093NUMPY";

  /** All that version 1.0 can hold. Only structured arrays need more. */
  private static final int LONGEST = 65_535;

  /** As in NumPy. */
  private static final int MOST_AXES = 64;

  static NpyHeader read(Path file, InputStream in) throws IOException {
    String start = new String(in.readNBytes(MAGIC.length()), ISO_8859_1);
    if (!start.equals(MAGIC)) {
      throw new FormatException(file, whatInsteadOfNpy(start));
    }
    ByteBuffer version = next(file, in, 2);
    int major = version.get(0);
    if (major < 1 || major > 3) {
      throw new FormatException(
          file, "has .npy version %s.%s; 1.0 to 3.0 are known".formatted(major, version.get(1)));
    }
    int length = major == 1 ? next(file, in, 2).getChar() : next(file, in, 4).getInt();
    if (length < 0 || length > LONGEST) {
      throw new FormatException(
          file, "has a damaged header, or one longer than the limit of " + LONGEST + " bytes");
    }
    // Version 3.0 is UTF-8, but only the field names of structured arrays go beyond ASCII.
    return parse(file, new String(next(file, in, length).array(), ISO_8859_1));
  }

  private static String whatInsteadOfNpy(String start) {
    if (start.isEmpty()) {
      return "is empty";
    }
    if (start.startsWith("PK")) {
      return "is a zip archive (.npz); save the one array with numpy.save";
    }
    return start.startsWith("\u0080")
        ? "is a Python pickle; save the array with numpy.save"
        : "is not a .npy file";
  }

  private static ByteBuffer next(Path file, InputStream in, int count) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw new FormatException(file, "is truncated inside its header");
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static NpyHeader parse(Path file, String dict) throws FormatException {
    String descr = entry(file, dict, "descr", "(\\[|['\"][^'\"]+)");
    if (descr.equals("[")) {
      throw new FormatException(
          file, "holds a structured array; save each field as an array of its own");
    }
    ByteOrder order =
        switch (descr.charAt(1)) {
          case '<' -> ByteOrder.LITTLE_ENDIAN;
          case '>' -> ByteOrder.BIG_ENDIAN;
          default -> ByteOrder.nativeOrder();
        };
    ElementType type = type(file, descr.substring(1).replaceFirst("^[<>|=]", ""));
    boolean fortranOrder = entry(file, dict, "fortran_order", "(True|False)").equals("True");
    String lengths = entry(file, dict, "shape", "\\(([^)]*)\\)");
    try {
      long[] shape =
          Arrays.stream(lengths.split(",", -1))
              .map(length -> length.strip().replace("L", "")) // Python 2 wrote 3L.
              .filter(length -> !length.isEmpty())
              .mapToLong(Long::parseLong)
              .toArray();
      if (shape.length > MOST_AXES) {
        throw new FormatException(file, "has more axes than the limit of " + MOST_AXES);
      }
      HostArray.bytes(type, shape);
      return new NpyHeader(type, order, fortranOrder, shape);
    } catch (IllegalArgumentException e) {
      throw new FormatException(file, "has the impossible shape (" + lengths + ")", e);
    }
  }

  private static String entry(Path file, String dict, String key, String value)
      throws FormatException {
    Matcher matcher = Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value).matcher(dict);
    if (!matcher.find()) {
      throw new FormatException(file, "has a damaged header: it gives no '" + key + "'");
    }
    return matcher.group(1);
  }

  private static ElementType type(Path file, String code) throws FormatException {
    for (ElementType type : ElementType.values()) {
      if (type.code().equals(code)) {
        return type;
      }
    }
    String held =
        switch (code.isEmpty() ? ' ' : code.charAt(0)) {
          case 'O' -> "pickled Python objects";
          case 'S', 'U' -> "text";
          case 'M', 'm' -> "dates or times";
          case 'f', 'c' -> "long doubles";
          default -> "elements of an unknown type";
        };
    throw new FormatException(
        file,
        "holds %s ('%s'); convert the array with astype, say to float64".formatted(held, code));
  }

  /** In version 1.0, padded to a multiple of 64 bytes. */
  byte[] toBytes() {
    String lengths =
        Arrays.stream(shape).mapToObj(Long::toString).collect(Collectors.joining(", "));
    String dict =
        "{'descr': '%s%s', 'fortran_order': %s, 'shape': (%s), }"
            .formatted(
                type.bytes() == 1 ? '|' : order == ByteOrder.LITTLE_ENDIAN ? '<' : '>',
                type.code(),
                fortranOrder ? "True" : "False",
                shape.length == 1 ? lengths + "," : lengths);
    int prefix = MAGIC.length() + 4;
    String padded = dict + " ".repeat(Math.floorMod(-(prefix + dict.length() + 1), 64)) + "\n";
    return ByteBuffer.allocate(prefix + padded.length())
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(MAGIC.getBytes(ISO_8859_1))
        .put(new byte[] {1, 0})
        .putShort((short) padded.length())
        .put(padded.getBytes(ISO_8859_1))
        .array();
  }
}
