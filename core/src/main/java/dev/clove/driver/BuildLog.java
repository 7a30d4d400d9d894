package dev.clove.driver;

import dev.clove.Diagnostic;
import dev.clove.Diagnostic.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a driver's build log, whose form is the driver's own. */
final class BuildLog {
  private static final String SEVERITY = "(?:fatal )?(?<severity>error|warning|note): ";
  private static final String PLACE = "(?<file>.+?):(?<line>[0-9]{1,9}):(?<column>[0-9]{1,9})";
  private static final String MESSAGE = "(?<message>.*)";

  /** NVIDIA's name for the text that it was given, whose lines it counts as they stand. */
  private static final String WHOLE_TEXT = "<kernel>";

  /** As clang prints a message, and as PoCL does. */
  private static final List<Pattern> FORMS =
      List.of(
          Pattern.compile(SEVERITY + PLACE + "(?: <Spelling=.*?>)?: " + MESSAGE),
          Pattern.compile(PLACE + ": " + SEVERITY + MESSAGE));

  private BuildLog() {}

  /** The messages that name a place. */
  static List<Diagnostic> parse(String log, FlatSource source) {
    return log.lines()
        .flatMap(
            line ->
                FORMS.stream()
                    .map(form -> form.matcher(line))
                    .filter(Matcher::matches)
                    .findFirst()
                    .stream())
        .map(match -> diagnostic(match, source))
        .toList();
  }

  private static Diagnostic diagnostic(Matcher match, FlatSource source) {
    int line = Integer.parseInt(match.group("line"));
    String file = match.group("file");
    var origin = file.equals(WHOLE_TEXT) ? source.origin(line) : new FlatSource.Origin(file, line);
    return new Diagnostic(
        Severity.valueOf(match.group("severity").toUpperCase(Locale.ROOT)),
        origin.file(),
        origin.line(),
        Integer.parseInt(match.group("column")),
        match.group("message"),
        source.line(origin.file(), origin.line()));
  }

  /**
   * Why a build failed. Where our front end stopped at the same place as the driver, its messages
   * are used, so that they read the same on every device.
   */
  static List<Diagnostic> errors(String log, FlatSource source, List<Diagnostic> ours) {
    var theirs = new ArrayList<>(parse(log, source));
    List<Integer> place = firstErrorPlace(theirs);
    if (place.isEmpty()) {
      theirs.add(
          new Diagnostic(
              Severity.ERROR, source.name(), 0, 0, "the driver cannot build it:\n" + log, ""));
    }
    return !place.isEmpty() && place.equals(firstErrorPlace(ours)) ? ours : theirs;
  }

  private static List<Integer> firstErrorPlace(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .filter(diagnostic -> diagnostic.severity() == Severity.ERROR)
        .limit(1)
        .flatMap(error -> Stream.of(error.line(), error.column()))
        .toList();
  }
}
