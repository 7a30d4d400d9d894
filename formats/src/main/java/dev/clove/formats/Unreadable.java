package dev.clove.formats;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;

/** A decoder's reason for giving up, worded to follow the file's name. */
final class Unreadable extends IOException {
  private static final long serialVersionUID = 1;

  /** What ImageIO says when a GIF file ends inside a block. */
  private static final String GIF_ENDS_EARLY = "Invalid block length for LZW encoded image data";

  Unreadable(String problem) {
    super(problem);
  }

  /** Names the file and the cause. Decoders throw anything at damaged files. */
  static FormatException explain(Path file, Exception failure) {
    return failure instanceof FormatException named
        ? named
        : new FormatException(file, describe(failure), failure);
  }

  private static String describe(Throwable failure) {
    if (failure.getCause() != null) {
      return describe(failure.getCause());
    }
    return switch (failure) {
      case Unreadable _ -> String.valueOf(failure.getMessage());
      case EOFException _ -> "is truncated";
      case IOException _ when GIF_ENDS_EARLY.equals(failure.getMessage()) -> "is truncated";
      case IndexOutOfBoundsException _, NullPointerException _ -> "is damaged";
      case ArithmeticException _ -> "is too large to decode";
      default -> "is damaged or of an unsupported kind: " + failure.getMessage();
    };
  }
}
