package dev.clove.compiler.source;

import dev.clove.compiler.source.Diagnostic.Severity;
import java.util.ArrayList;
import java.util.List;

/** Collects the messages of one compilation. */
public final class Diagnostics {
  /** The number of errors at which a compilation stops. */
  private static final int ERROR_LIMIT = 20;

  private final boolean silenceWarnings;
  private final boolean warningsAreErrors;
  private final List<Diagnostic> all = new ArrayList<>();
  private int errors;
  private boolean lastWasSilenced;

  /** A collector that keeps warnings as warnings. */
  public Diagnostics() {
    this(false, false);
  }

  /** The flags are {@code -w} and {@code -Werror}. The first wins over the second. */
  public Diagnostics(boolean silenceWarnings, boolean warningsAreErrors) {
    this.silenceWarnings = silenceWarnings;
    this.warningsAreErrors = warningsAreErrors;
  }

  /** Records an error, and throws {@link CompileException} if it is one too many. */
  public void error(Position position, String message) {
    add(Severity.ERROR, position, message);
    if (errors >= ERROR_LIMIT) {
      note(new Position(position.file(), 0, 0, ""), "too many errors, stopping now");
      throw new CompileException(all);
    }
  }

  /** Records an error after which nothing can go on, and returns the exception to throw. */
  public CompileException fatal(Position position, String message) {
    add(Severity.ERROR, position, message);
    return new CompileException(all);
  }

  public void warning(Position position, String message) {
    if (silenceWarnings) {
      lastWasSilenced = true;
    } else if (warningsAreErrors) {
      error(position, message);
    } else {
      add(Severity.WARNING, position, message);
    }
  }

  /** Adds to the last error or warning. The notes of a silenced warning are silenced with it. */
  public void note(Position position, String message) {
    if (!lastWasSilenced) {
      add(Severity.NOTE, position, message);
    }
  }

  public boolean hasErrors() {
    return errors > 0;
  }

  /** Every message so far, in order. */
  public List<Diagnostic> all() {
    return List.copyOf(all);
  }

  /** Throws {@link CompileException}, with the warnings too, if there has been an error. */
  public void throwIfErrors() {
    if (hasErrors()) {
      throw new CompileException(all);
    }
  }

  private void add(Severity severity, Position position, String message) {
    all.add(new Diagnostic(severity, position, message));
    lastWasSilenced = false;
    if (severity == Severity.ERROR) {
      errors++;
    }
  }
}
