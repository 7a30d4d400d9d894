package dev.clove.compiler.preprocess;

import dev.clove.compiler.source.Diagnostics;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;

/** The {@code #if} groups that are open in one file. */
final class Conditionals {
  /** A group is settled once a branch has been taken, or if all of it lies in skipped text. */
  private record Group(Lexeme opening, boolean active, boolean settled, boolean inElse) {}

  private final Deque<Group> groups = new ArrayDeque<>();
  private final Diagnostics diagnostics;

  Conditionals(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** Whether the lines that come now count. */
  boolean active() {
    return groups.isEmpty() || groups.element().active;
  }

  void open(Lexeme directive, BooleanSupplier condition) {
    boolean taken = active() && condition.getAsBoolean();
    groups.push(new Group(directive, taken, taken || !active(), false));
  }

  /** Starts an {@code #elif} or an {@code #else}. */
  void branch(Lexeme directive, BooleanSupplier condition) {
    if (isOpen(directive)) {
      Group group = groups.pop();
      if (group.inElse) {
        diagnostics.error(directive.position(), "#" + directive.text() + " after #else");
      }
      boolean taken = !group.settled && condition.getAsBoolean();
      groups.push(new Group(group.opening, taken, group.settled || taken, directive.is("else")));
    }
  }

  void close(Lexeme directive) {
    if (isOpen(directive)) {
      groups.pop();
    }
  }

  void endOfFile() {
    while (!groups.isEmpty()) {
      Lexeme opening = groups.pop().opening;
      diagnostics.error(opening.position(), "unterminated #" + opening.text());
    }
  }

  private boolean isOpen(Lexeme directive) {
    if (groups.isEmpty()) {
      diagnostics.error(directive.position(), "#" + directive.text() + " without #if");
    }
    return !groups.isEmpty();
  }
}
