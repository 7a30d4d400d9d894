package dev.clove;

import java.io.Serial;
import java.util.List;
import java.util.stream.Collectors;

/** Source did not compile. The message holds every diagnostic, as a compiler prints them. */
public final class BuildException extends CloveException {
  @Serial private static final long serialVersionUID = 1L;

  private final Diagnostic[] diagnostics;

  /** A failure with these errors, and the warnings and notes among them. */
  public BuildException(List<Diagnostic> diagnostics) {
    super(diagnostics.stream().map(Diagnostic::toString).collect(Collectors.joining("\n")));
    this.diagnostics = diagnostics.toArray(Diagnostic[]::new);
  }

  /** The errors, warnings and notes, in the order they were found. */
  public List<Diagnostic> diagnostics() {
    return List.of(diagnostics);
  }
}
