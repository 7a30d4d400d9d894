package dev.clove.compiler.source;

import java.util.List;
import java.util.stream.Collectors;

/** The source has errors. The message is the rendered diagnostics. */
public final class CompileException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> diagnostics;

  public CompileException(List<Diagnostic> diagnostics) {
    super(diagnostics.stream().map(Diagnostic::render).collect(Collectors.joining("\n")));
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** An exception with one error. */
  public CompileException(Position position, String message) {
    this(List.of(new Diagnostic(Diagnostic.Severity.ERROR, position, message)));
  }

  /** The errors, with the warnings and notes among them, in order. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
