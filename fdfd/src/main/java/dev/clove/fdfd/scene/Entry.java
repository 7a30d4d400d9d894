package dev.clove.fdfd.scene;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** A value in a TOML file, which knows its place and reports its own faults. */
record Entry(Path file, int line, String key, Object value) {
  /** Spellings that mean the same key. */
  private static final Map<String, String> SYNONYMS =
      Map.of("centre", "center", "polarisation", "polarization", "wavelengths", "wavelength");

  static Entry parse(Path file) throws IOException {
    TomlParseResult parsed = Toml.parse(text(file));
    if (parsed.hasErrors()) {
      TomlParseError first = parsed.errors().getFirst();
      throw new SceneException(
          "%s:%s: %s".formatted(file, first.position().line(), first.getMessage()));
    }
    return new Entry(file, 1, "the scene", parsed);
  }

  static String text(Path file) throws IOException {
    try {
      String text = Files.readString(file);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new SceneException(file + ": is not UTF-8 text; save it as UTF-8");
    }
  }

  SceneException fault(String problem) {
    return new SceneException("%s:%s: %s".formatted(file, line, problem));
  }

  /** Blames this entry for whatever {@code maker}, which reads no entry, refuses. */
  <T> T make(Supplier<T> maker) {
    try {
      return maker.get();
    } catch (SceneException refused) {
      throw fault(String.valueOf(refused.getMessage()));
    }
  }

  boolean isTable() {
    return value instanceof TomlTable;
  }

  boolean isList() {
    return value instanceof TomlArray;
  }

  private TomlTable table() {
    if (value instanceof TomlTable table) {
      return table;
    }
    throw expected("a table");
  }

  List<Entry> members() {
    return table().keySet().stream()
        .map(this::get)
        .sorted(Comparator.comparingInt(Entry::line))
        .toList();
  }

  Optional<Entry> find(String name) {
    Optional<Entry> other = Optional.ofNullable(SYNONYMS.get(name)).flatMap(this::find);
    Object found = table().get(List.of(name));
    if (found == null) {
      return other;
    }
    if (other.isPresent()) {
      throw other.get().fault("'%s' and '%s' are the same key".formatted(name, other.get().key));
    }
    return Optional.of(inner(table().inputPositionOf(List.of(name)), name, found));
  }

  private Entry inner(@Nullable TomlPosition position, String name, Object content) {
    return new Entry(file, position == null ? line : position.line(), name, content);
  }

  Entry get(String name) {
    return find(name).orElseThrow(() -> fault("%s needs '%s'".formatted(key, name)));
  }

  /** Refuses any other key. */
  void allow(String... names) {
    List<String> known = List.of(names);
    for (Entry member : members()) {
      if (known.stream()
          .noneMatch(name -> member.key.equals(name) || member.key.equals(SYNONYMS.get(name)))) {
        throw member.fault(
            "unknown key '%s' in %s; %s"
                .formatted(member.key, key, Spelling.advise(member.key, known)));
      }
    }
  }

  /** A table's kind. Without one, a misspelling of the key is the likelier fault. */
  String type(List<String> types, String... keys) {
    if (find("type").isEmpty()) {
      allow(keys);
      throw fault("%s needs a type: %s".formatted(key(), String.join(", ", types)));
    }
    return get("type").choice(types);
  }

  List<Entry> items() {
    if (!(value instanceof TomlArray array)) {
      throw expected("a list in [ ]");
    }
    return IntStream.range(0, array.size())
        .mapToObj(i -> inner(array.inputPositionOf(i), key, array.get(i)))
        .toList();
  }

  List<Entry> items(int count, String what) {
    if (!isList() || items().size() != count) {
      throw expected(what);
    }
    return items();
  }

  /** The tables under {@code [[name]]}, or the one under {@code [name]}. */
  List<Entry> all(String name) {
    return find(name)
        .map(entry -> entry.isList() ? entry.items() : List.of(entry))
        .orElse(List.of());
  }

  String string() {
    if (value instanceof String text) {
      return text;
    }
    throw expected("text in quotes");
  }

  double number() {
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return number.doubleValue();
    }
    throw expected("a finite number");
  }

  int integer() {
    if (value instanceof Number number && number.doubleValue() == number.intValue()) {
      return number.intValue();
    }
    throw expected("a whole number");
  }

  boolean truth() {
    if (value instanceof Boolean truth) {
      return truth;
    }
    throw expected("true or false");
  }

  /** The choice that prints as this text, in any case. */
  <T> T choice(List<T> choices) {
    String word = Units.plain(string());
    return choices.stream()
        .filter(choice -> choice.toString().equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(
            () ->
                fault(
                    "unknown %s '%s'; %s"
                        .formatted(
                            key,
                            word,
                            Spelling.advise(
                                word, choices.stream().map(Object::toString).toList()))));
  }

  SceneException expected(String what) {
    String found =
        switch (value) {
          case TomlTable _ -> "a table";
          case TomlArray array -> "a list of " + array.size();
          case String text -> '"' + text + '"';
          default -> value.toString();
        };
    return fault("'%s' takes %s, not %s".formatted(key, what, found));
  }
}
