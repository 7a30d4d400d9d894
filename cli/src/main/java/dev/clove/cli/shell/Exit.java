package dev.clove.cli.shell;

import dev.clove.CloveException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Ends a command with a message and a status other than 0. */
public final class Exit extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int JOB_FAILED = 1;
  private static final int WRONG_INPUT = 2;

  private final int status;

  private Exit(int status, String message) {
    super(message);
    this.status = status;
  }

  /** The job was understood, and failed. */
  public static Exit failed(String message) {
    return new Exit(JOB_FAILED, message);
  }

  /** The call or an input file is wrong. */
  public static Exit wrong(String message) {
    return new Exit(WRONG_INPUT, message);
  }

  /** Another process of Clove's ended with this status, and has said why. */
  public static Exit relayed(int status) {
    return new Exit(status, "the process ended with status " + status);
  }

  /** What anything that a command throws means to its user. */
  public static Exit of(Throwable thrown) {
    String message = String.valueOf(thrown.getMessage());
    return switch (thrown) {
      case Exit exit -> exit;
      case CloveException _ -> failed(message);
      case NoSuchFileException _ -> wrong(message + ": no such file");
      case AccessDeniedException _ -> wrong(message + ": permission denied");
      case NotDirectoryException _ -> wrong(message + ": is not a folder");
      case FileAlreadyExistsException _ -> wrong(message + ": exists already");
      case UncheckedIOException wrapper
          when wrapper.getCause() != null && message.equals(wrapper.getCause().toString()) ->
          of(wrapper.getCause());
      case IOException _, UncheckedIOException _, IllegalArgumentException _ -> wrong(message);
      case OutOfMemoryError _ -> failed("out of memory: " + message);
      default -> failed("internal error: " + thrown + " (--verbose shows where)");
    };
  }

  int status() {
    return status;
  }

  public String message() {
    return String.valueOf(getMessage());
  }
}
