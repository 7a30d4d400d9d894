package dev.clove.testing;

import dev.clove.compiler.preprocess.Includes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code [config]} or {@code [test]} heading, and the {@code key: value} lines below it. */
record Section(String heading, int line, List<Entry> entries) {
  private static final Pattern HEADING = Pattern.compile("\\[\\s*(\\w+)\\s*]");
  private static final Pattern ENTRY = Pattern.compile("(\\w+)\\s*:(.*)");
  private static final Pattern FIRST_HEADING =
      Pattern.compile("\\s*+(#.*+\\s*+)*+\\[\\s*+\\w++\\s*+]");
  private static final String OPEN = "/*!";

  record Entry(int line, String key, String value) {
    InvalidTestException wrong(String problem) {
      return new InvalidTestException(line, key + ": " + problem);
    }

    List<String> words() {
      return value.isEmpty() ? List.of() : List.of(value.split("\\s+"));
    }
  }

  static String text(Path file) throws IOException {
    try (InputStream stream = Files.newInputStream(file)) {
      return Includes.text(stream).replace("\uFEFF", "").replace('\u00A0', ' ');
    }
  }

  static boolean isBare(Path file) {
    return hasExtension(file, ".program_test");
  }

  static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }

  static boolean hasHeader(String source) {
    return headerStart(source) >= 0;
  }

  /** Documentation opens the same way, so a header starts with a heading or ends like a header. */
  private static int headerStart(String source) {
    Matcher heading = FIRST_HEADING.matcher(source);
    for (int start = source.indexOf(OPEN), end; start >= 0; start = source.indexOf(OPEN, end)) {
      int close = source.indexOf("*/", start + OPEN.length());
      end = close < 0 ? source.length() : close;
      if (heading.region(start + OPEN.length(), end).lookingAt()
          || source.startsWith("!*/", end - 1)) {
        return start;
      }
    }
    return -1;
  }

  /** The sections of a whole {@code .program_test} file, or of a source's header comment. */
  static List<Section> read(Path file) throws IOException {
    String text = text(file).replace("\r\n", "\n").replace('\r', '\n');
    if (text.contains("\0t\0")) {
      throw new InvalidTestException(0, "is UTF-16 text: save it as UTF-8");
    }
    if (isBare(file)) {
      return parse(text, 1);
    }
    int start = headerStart(text);
    if (start < 0) {
      throw new InvalidTestException(0, "has no tests: they stand between /*! and !*/");
    }
    int line = 1 + (int) text.chars().limit(start).filter(c -> c == '\n').count();
    int end = text.indexOf("!*/", start + OPEN.length());
    if (end < 0) {
      throw new InvalidTestException(line, "this /*! has no closing !*/");
    }
    return parse(text.substring(start + OPEN.length(), end), line);
  }

  private static List<Section> parse(String header, int firstLine) {
    List<String> lines = header.lines().map(line -> line.replaceFirst("#.*", "").strip()).toList();
    List<Section> sections = new ArrayList<>();
    for (int next = 0; next < lines.size(); ) {
      int number = firstLine + next;
      var joined = new StringBuilder(lines.get(next++));
      while (!joined.isEmpty() && joined.charAt(joined.length() - 1) == '\\') {
        joined.setCharAt(joined.length() - 1, ' ');
        joined.append(next < lines.size() ? lines.get(next++) : "");
      }
      String line = joined.toString().strip();
      Matcher heading = HEADING.matcher(line);
      Matcher entry = ENTRY.matcher(line);
      if (heading.matches()) {
        sections.add(new Section(heading.group(1), number, new ArrayList<>()));
      } else if (entry.matches() && !sections.isEmpty()) {
        sections.getLast().entries.add(new Entry(number, entry.group(1), entry.group(2).strip()));
      } else if (!line.isEmpty()) {
        throw new InvalidTestException(
            number,
            "expected %s, not '%.40s'"
                .formatted(
                    sections.isEmpty()
                        ? "[config] or [test]"
                        : "'key: value' (a value goes on after a \\ at the end of its line)",
                    line));
      }
    }
    if (sections.isEmpty()) {
      throw new InvalidTestException(firstLine, "has no [config] or [test] section");
    }
    return sections;
  }

  void allowOnly(Set<String> keys) {
    for (Entry entry : entries) {
      if (!keys.contains(entry.key())) {
        throw new InvalidTestException(
            entry.line(),
            "unknown key '%s'; [%s] takes %s"
                .formatted(
                    entry.key(), heading, String.join(", ", keys.stream().sorted().toList())));
      }
    }
  }

  List<Entry> all(String key) {
    return entries.stream().filter(entry -> entry.key().equals(key)).toList();
  }

  /** The last entry with this key. */
  Optional<Entry> find(String key) {
    return all(key).reversed().stream().findFirst();
  }

  Optional<String> value(String key) {
    return find(key).map(Entry::value);
  }

  boolean flag(String key) {
    return find(key)
        .map(
            entry ->
                switch (entry.value()) {
                  case "true", "1" -> true;
                  case "false", "0" -> false;
                  default ->
                      throw entry.wrong("expected true or false, not '" + entry.value() + "'");
                })
        .orElse(false);
  }

  /** This section with the entries of {@code defaults} where it has none of its own. */
  Section inheriting(Section defaults) {
    List<Entry> merged = new ArrayList<>(defaults.entries);
    merged.addAll(entries);
    return new Section(heading, line, merged);
  }
}
