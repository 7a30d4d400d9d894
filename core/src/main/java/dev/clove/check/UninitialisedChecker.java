package dev.clove.check;

import dev.clove.Finding;
import dev.clove.check.Findings.Note;
import dev.clove.check.Findings.Story;
import dev.clove.compiler.ir.Variable;

/** Finds uninitialised values that have an effect. They may be copied and computed with freely. */
record UninitialisedChecker(Findings findings) implements Checker {
  @Override
  public void uninitialised(WorkItem item, int site, Use use, Variable origin) {
    findings.add(
        Finding.Kind.UNINITIALISED, item, site, origin.name(), () -> story(item, use, origin));
  }

  private Story story(WorkItem item, Use use, Variable origin) {
    String deed =
        switch (use) {
          case BRANCH -> "branches on a value from '%s'";
          case ADDRESS -> "takes an address from '%s'";
          case GLOBAL_MEMORY -> "writes a value from '%s' to global memory";
          case ARGUMENT -> "passes a value from '%s' to a built-in function";
        };
    String message =
        "uninitialised value: " + Findings.actor(item) + " " + deed.replace("%s", origin.name());
    int declaration = findings.site(origin.position());
    return declaration <= 0
        ? Story.of(item, message)
        : Story.of(
            item, message, new Note(declaration, "'" + origin.name() + "' is declared here"));
  }
}
