package dev.clove.driver;

import dev.clove.BuildException;
import dev.clove.Diagnostic;
import dev.clove.compiler.preprocess.Includes;
import dev.clove.compiler.preprocess.Includes.Included;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Source with its includes written out, so that a driver needs no class path and its cache sees
 * every header. Conditionals are left to the driver, whose macros may differ from ours, and {@code
 * #line} keeps its messages true. An include that is not found stays as it is.
 */
final class FlatSource {
  private static final Pattern HEADER = Pattern.compile("\"([^\"]*)\"|<([^>]*)>");
  private static final Pattern LINE = Pattern.compile("([0-9]{1,9})\\s*(\".*\")?");
  private static final int MAX_SELF_INCLUSION = 16;
  private static final int MAX_CHARACTERS = 1 << 26;

  private final String name;
  private final Lookups lookups;
  private final StringBuilder out = new StringBuilder();
  private final Map<String, String> texts = new HashMap<>();
  private final List<String> open = new ArrayList<>();

  /** The guards of headers that were written outside every conditional, and so are defined. */
  private final Set<String> definedGuards = new HashSet<>();

  /**
   * Finds includes, and remembers what was asked, which tells what {@code #include MACRO} means.
   */
  static final class Lookups implements Includes {
    private final Includes search;
    private final Map<String, Set<String>> asked = new HashMap<>();

    Lookups(Includes own, List<Path> directories) {
      search = own.or(Includes.files(directories));
    }

    @Override
    public Optional<Included> find(String name, String includerName, boolean angled) {
      asked
          .computeIfAbsent(includerName, _ -> new LinkedHashSet<>())
          .add(angled ? "<" + name + ">" : '"' + name + '"');
      return search.find(name, includerName, angled);
    }
  }

  FlatSource(String name, String text, DriverOptions options, Lookups lookups) {
    this.name = name;
    this.lookups = lookups;
    options.directives().forEach(directive -> out.append(directive).append("\n\n"));
    write(new Included(name, text), name, true);
  }

  String name() {
    return name;
  }

  String text() {
    return out.toString();
  }

  /** A line of a file. */
  record Origin(String file, int line) {}

  /** Where a line of {@link #text} comes from, for a driver whose messages ignore {@code #line}. */
  Origin origin(int physicalLine) {
    String file = name;
    int line = 1;
    for (String before : text().lines().limit(Math.max(0, physicalLine - 1)).toList()) {
      Matcher directive =
          LINE.matcher(before.startsWith("#line ") ? before.substring("#line ".length()) : "");
      line = directive.matches() ? Integer.parseInt(directive.group(1)) : line + 1;
      if (directive.matches() && directive.group(2) != null) {
        String label = directive.group(2);
        file = label.substring(1, label.length() - 1).replaceAll("\\\\(.)", "$1");
      }
    }
    return new Origin(file, line);
  }

  /** A line of one of the files, or nothing. */
  String line(String file, int number) {
    return texts
        .getOrDefault(file, "")
        .lines()
        .skip(Math.max(0, number - 1))
        .findFirst()
        .orElse("");
  }

  /**
   * Writes a file under its one name, {@code path}. It is {@code certain} if no conditional can
   * keep the driver from reading it.
   */
  private void write(Included file, String path, boolean certain) {
    String text = file.text().replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n") + "\n";
    texts.put(path, text);
    List<SourceLine> lines = SourceLine.split(text);
    boolean once = lines.stream().anyMatch(SourceLine::isPragmaOnce);
    Optional<String> ownGuard = guard(lines);
    Optional<String> guard = once ? Optional.of(onceGuard(path)) : ownGuard;
    if (guard.isPresent() && (open.contains(path) || definedGuards.contains(guard.get()))) {
      return;
    }
    if (Collections.frequency(open, path) == MAX_SELF_INCLUSION) {
      out.append("#error \"#include is nested too deeply\"\n");
      return;
    }
    if (certain) {
      guard.ifPresent(definedGuards::add);
    }
    if (once) {
      out.append("#ifndef %1$s\n#define %1$s\n".formatted(onceGuard(path)));
    }
    open.add(path);
    writeLines(file.name(), path, lines, certain ? (ownGuard.isPresent() ? 1 : 0) : -1);
    open.removeLast();
    if (once) {
      out.append("#endif\n");
    }
  }

  /** Its includes are looked up from {@code file}, the name by which it was found. */
  private void writeLines(String file, String path, List<SourceLine> lines, int certainDepth) {
    Map<String, String> computed = computedIncludes(file, lines);
    String label = '"' + path.replace("\\", "\\\\").replace("\"", "\\\"").replace('\n', ' ') + '"';
    long number = 1;
    int depth = 0;
    boolean drifted = true;
    boolean spliced = false;
    for (SourceLine line : lines) {
      if (drifted) {
        out.append("#line ").append(number).append(' ').append(label).append('\n');
      }
      boolean included =
          line.directive().equals("include")
              && include(
                  file,
                  computed.getOrDefault(line.operand(), line.operand()),
                  depth == certainDepth);
      if (!included && !line.isPragmaOnce()) {
        out.append(line.text());
      }
      number += line.height();
      depth += line.nesting();
      // A #line in a group that the driver skips has no effect, so one follows each group too.
      spliced |= included || line.isPragmaOnce();
      drifted =
          included
              || line.isPragmaOnce()
              || (spliced && (line.isAlternative() || line.nesting() < 0));
      Matcher own = LINE.matcher(line.operand());
      if (line.directive().equals("line") && own.matches()) {
        number = Long.parseLong(own.group(1));
        label = own.group(2) == null ? label : own.group(2);
      } else if (line.directive().equals("undef")) {
        definedGuards.remove(line.operand());
      }
    }
  }

  private boolean include(String includer, String operand, boolean certain) {
    Matcher header = HEADER.matcher(operand);
    if (!header.lookingAt()) {
      return false;
    }
    if (out.length() > MAX_CHARACTERS) {
      throw error("the source with its includes exceeds " + MAX_CHARACTERS + " characters");
    }
    boolean angled = header.group(1) == null;
    Optional<Included> found;
    try {
      found = lookups.search.find(header.group(angled ? 2 : 1), includer, angled);
    } catch (UncheckedIOException unreadable) {
      throw error("cannot read " + operand + ": " + unreadable.getMessage());
    }
    found.ifPresent(file -> write(file, normalised(file.name()), certain));
    return found.isPresent();
  }

  /**
   * One file must have one name, or headers that include each other through {@code ..} never end.
   */
  private static String normalised(String name) {
    return name.contains("..") || name.contains("./") ? Path.of(name).normalize().toString() : name;
  }

  /**
   * Pairs the macros that a file includes with the other names that the front end looked up for it.
   */
  private Map<String, String> computedIncludes(String file, List<SourceLine> lines) {
    var names = new ArrayList<>(lookups.asked.getOrDefault(file, Set.of()));
    var macros = new ArrayList<String>();
    for (SourceLine line : lines) {
      if (line.directive().equals("include")) {
        names.remove(line.operand());
        if (!HEADER.matcher(line.operand()).lookingAt()) {
          macros.add(line.operand());
        }
      }
    }
    var pairs = new HashMap<String, String>();
    if (names.size() == macros.size() && Set.copyOf(macros).size() == macros.size()) {
      macros.forEach(macro -> pairs.put(macro, names.removeFirst()));
    }
    return pairs;
  }

  /**
   * The macro X of a file that is all inside {@code #ifndef X}, {@code #define X}, {@code #endif}.
   */
  private static Optional<String> guard(List<SourceLine> all) {
    List<SourceLine> lines = all.stream().filter(line -> !line.blank()).toList();
    if (lines.size() < 3
        || !lines.get(0).directive().equals("ifndef")
        || !lines.get(1).directive().equals("define")
        || !(lines.get(1).operand() + " ").startsWith(lines.get(0).operand() + " ")) {
      return Optional.empty();
    }
    int depth = 0;
    for (SourceLine line : lines.subList(0, lines.size() - 1)) {
      depth += line.nesting();
      if (depth == 0 || (depth == 1 && line.isAlternative())) {
        return Optional.empty();
      }
    }
    return Optional.of(lines.getFirst().operand());
  }

  private static String onceGuard(String file) {
    var macro = new StringBuilder("CLOVE_ONCE_");
    file.chars().forEach(c -> macro.append(Integer.toString(c, Character.MAX_RADIX)).append('_'));
    return macro.toString();
  }

  private BuildException error(String message) {
    return new BuildException(
        List.of(new Diagnostic(Diagnostic.Severity.ERROR, name, 0, 0, message, "")));
  }
}
