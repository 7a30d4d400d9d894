package dev.clove.compiler.parse;

import dev.clove.compiler.source.Position;

/** Abandons the statement or declaration that is being parsed. */
final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final transient Position position;
  final String problem;

  SyntaxError(Position position, String problem) {
    super(problem, null, false, false);
    this.position = position;
    this.problem = problem;
  }
}
