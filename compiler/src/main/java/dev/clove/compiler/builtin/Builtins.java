package dev.clove.compiler.builtin;

import dev.clove.compiler.typed.CType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The table of built-ins. A row is only expanded when a program calls it. */
public final class Builtins {
  private static final List<Row> ROWS = rows();

  private Builtins() {}

  /**
   * Every overload of that name, or none. Where two rows give one signature, the first wins.
   *
   * @param withHalves whether to include those of {@code cl_khr_fp16}
   */
  public static List<Overload> named(String name, boolean withHalves) {
    List<Overload> all = new ArrayList<>();
    for (Row row : ROWS) {
      row.expand(name, withHalves, all);
    }
    Map<List<CType>, Overload> distinct = new LinkedHashMap<>();
    for (Overload overload : all) {
      distinct.putIfAbsent(overload.type().parameters(), overload);
    }
    return List.copyOf(distinct.values());
  }

  /** Whether the name is the library's own, which a program cannot call. */
  public static boolean isHidden(String name) {
    return name.startsWith("__") && !name.startsWith("__builtin_");
  }

  /** The name of every built-in. */
  public static Set<String> names() {
    Set<String> names = new LinkedHashSet<>();
    ROWS.forEach(row -> row.addNames(names));
    return names;
  }

  private static List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    read("builtins.txt", new HashMap<>(), rows);
    return List.copyOf(rows);
  }

  private static void read(String file, Map<String, List<String>> sets, List<Row> rows) {
    Map<String, List<String>> variables = Map.of();
    for (String line : Sources.read(file).split("\n", -1)) {
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      if (line.startsWith("set ")) {
        List<String> words = Row.words(line, " =\r");
        sets.put(words.get(1), members(words, 2, sets));
      } else if (line.startsWith("include ")) {
        read(line.substring("include ".length()).strip(), sets, rows);
      } else if (line.startsWith("for ")) {
        variables = new LinkedHashMap<>();
        for (String clause : Row.words(line.substring("for ".length()), ",\r")) {
          List<String> words = Row.words(clause, " ");
          variables.put(words.getFirst(), members(words, 2, sets));
        }
      } else if (line.strip().equals("once")) {
        variables = Map.of();
      } else {
        rows.add(new Row(line, variables));
      }
    }
  }

  private static List<String> members(
      List<String> words, int from, Map<String, List<String>> sets) {
    List<String> members = new ArrayList<>();
    for (String word : words.subList(from, words.size())) {
      int slash = word.indexOf('/');
      String name = slash < 0 ? word : word.substring(0, slash);
      for (String member : sets.getOrDefault(name, List.of(name))) {
        members.add(slash < 0 ? member : member.concat(word.substring(slash)));
      }
    }
    return members;
  }
}
