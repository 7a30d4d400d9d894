package dev.clove.compiler.builtin;

import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Remark;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Image;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Prototype;
import dev.clove.compiler.typed.Qualifiers;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.TypeNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/** One line of the table: a signature over variables, and its implementation. */
final class Row {
  private final String line;
  private final Map<String, List<String>> variables;
  private final int open;
  private final int close;
  private final int nameStart;
  private final List<String> patterns;

  Row(String line, Map<String, List<String>> variables) {
    this.line = line;
    this.variables = variables;
    open = line.indexOf('(');
    close = line.indexOf(')');
    nameStart = line.lastIndexOf(' ', open) + 1;
    patterns = words(line.substring(nameStart, open), "|");
  }

  static List<String> words(String text, String separators) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer rest = new StringTokenizer(text, separators); rest.hasMoreTokens(); ) {
      words.add(rest.nextToken());
    }
    return words;
  }

  /** Adds the overloads that this row gives that name. */
  void expand(String name, boolean withHalves, List<Overload> overloads) {
    for (String pattern : patterns) {
      Map<String, String> bound = match(pattern, name);
      if (bound != null) {
        for (Map<String, String> values : combinations(bound, withHalves)) {
          overloads.add(overload(values));
        }
      }
    }
  }

  void addNames(Set<String> names) {
    for (Map<String, String> values : combinations(Map.of(), true)) {
      patterns.forEach(pattern -> names.add(substitute(pattern, values)));
    }
  }

  /** The values that make the pattern spell the name, or null. */
  private @Nullable Map<String, String> match(String pattern, String name) {
    int brace = pattern.indexOf('{');
    if (brace < 0) {
      return pattern.equals(name) ? new HashMap<>() : null;
    }
    if (!name.regionMatches(0, pattern, 0, brace)) {
      return null;
    }
    int end = pattern.indexOf('}');
    String variable = pattern.substring(brace + 1, end);
    for (String value : Objects.requireNonNull(variables.get(variable), line)) {
      String spelling = spelling(value);
      Map<String, String> rest =
          name.startsWith(spelling, brace)
              ? match(pattern.substring(end + 1), name.substring(brace + spelling.length()))
              : null;
      if (rest != null) {
        rest.put(variable, value);
        return rest;
      }
    }
    return null;
  }

  /** A width of 1 is not spelt: {@code float}, never {@code float1}. */
  private static String spelling(String value) {
    return value.equals("1") ? "" : value;
  }

  private static String substitute(String pattern, Map<String, String> values) {
    int brace = pattern.indexOf('{');
    if (brace < 0) {
      return pattern;
    }
    int end = pattern.indexOf('}');
    String value = Objects.requireNonNull(values.get(pattern.substring(brace + 1, end)), pattern);
    return substitute(pattern.replace(pattern.substring(brace, end + 1), spelling(value)), values);
  }

  private List<Map<String, String>> combinations(Map<String, String> bound, boolean withHalves) {
    List<Map<String, String>> all = List.of(Map.of());
    for (Map.Entry<String, List<String>> variable : variables.entrySet()) {
      String fixed = bound.get(variable.getKey());
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> values : all) {
        for (String value : fixed == null ? variable.getValue() : List.of(fixed)) {
          if (withHalves || !value.startsWith("half")) {
            Map<String, String> copy = new HashMap<>(values);
            copy.put(variable.getKey(), value);
            longer.add(copy);
          }
        }
      }
      all = longer;
    }
    return all;
  }

  /** A value such as {@code half/float} has one type for the signature, and one to compute in. */
  private Overload overload(Map<String, String> values) {
    for (Map.Entry<String, String> variable : values.entrySet()) {
      if (variable.getValue().indexOf('/') >= 0) {
        List<String> types = words(variable.getValue(), "/");
        Map<String, String> declared = new HashMap<>(values);
        Map<String, String> computed = new HashMap<>(values);
        declared.put(variable.getKey(), types.getFirst());
        computed.put(variable.getKey(), types.getLast());
        return new Overload(
            prototype(new Bindings(declared)), new Implementation.Through(overload(computed)));
      }
    }
    Bindings bindings = new Bindings(values);
    return new Overload(prototype(bindings), implementation(bindings));
  }

  private Prototype prototype(Bindings bindings) {
    List<CType> parameters = new ArrayList<>();
    for (String parameter : words(line.substring(open + 1, close), ",")) {
      parameters.add(type(parameter, bindings));
    }
    return new Prototype(type(line.substring(0, nameStart), bindings), parameters);
  }

  private CType type(String text, Bindings bindings) {
    Qualifiers qualifiers = Qualifiers.NONE;
    boolean writable = false;
    CType type = null;
    for (String word : words(substitute(text, bindings.values()), " *")) {
      switch (word) {
        case "const" -> qualifiers = qualifiers.plus(true, false);
        case "volatile" -> qualifiers = qualifiers.plus(false, true);
        case "SPACE" -> qualifiers = qualifiers.in(bindings.space());
        case "global", "local", "constant", "private" ->
            qualifiers = qualifiers.in(Space.valueOf(word.toUpperCase(Locale.ROOT)));
        case "read_only", "write_only" -> writable = word.equals("write_only");
        default ->
            type = Bindings.TYPE_NAMES.contains(word) ? bindings.type(word) : TypeNames.find(word);
      }
    }
    if (type instanceof Image image) {
      return new Image(image.name(), writable);
    }
    CType base = Objects.requireNonNull(type, line);
    return text.contains("*") ? new Pointer(base, qualifiers) : base;
  }

  private Implementation implementation(Bindings bindings) {
    List<String> words = words(substitute(line.substring(close + 1), bindings.values()), " =\r");
    return switch (words.getFirst()) {
      case "op" -> new Implementation.Operation(Arithmetic.valueOf(words.get(1)));
      case "item" -> new Implementation.Operation(Op.WorkItem.valueOf(words.get(1)));
      case "sync" -> new Implementation.Operation(Op.Synchronise.valueOf(words.get(1)));
      case "remark" -> new Implementation.Operation(Remark.Plain.valueOf(words.get(1)));
      case "image" -> new Implementation.Operation(Op.ImageQuery.valueOf(words.get(1)));
      case "atomic" -> new Implementation.Atomic(Op.Atomic.Update.valueOf(words.get(1)));
      case "convert" -> new Implementation.Cast(false);
      case "reinterpret" -> new Implementation.Cast(true);
      case "generic" -> new Implementation.Generic(words.get(1), function(words), bindings);
      case "each" ->
          new Implementation.Each(
              words.get(1), "real_" + function(words), bindings.type("S") == Scalar.DOUBLE);
      default -> throw new IllegalStateException("no such implementation: " + line);
    };
  }

  private String function(List<String> words) {
    return words.size() > 2 ? words.get(2) : patterns.getFirst();
  }
}
