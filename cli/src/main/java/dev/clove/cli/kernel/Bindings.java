package dev.clove.cli.kernel;

import dev.clove.DataType;
import dev.clove.Kernel;
import dev.clove.Local;
import dev.clove.Parameter;
import dev.clove.cli.shell.Exit;
import dev.clove.cli.shell.Report;
import dev.clove.cli.values.Contents;
import dev.clove.cli.values.Literals;
import dev.clove.cli.values.Save;
import dev.clove.cli.values.Shapes;
import dev.clove.formats.Npy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A kernel's arguments, made from {@code NAME=VALUE} words. */
final class Bindings {
  private final Kernel kernel;
  private final HostRoom room;
  private final Map<String, String> texts = new LinkedHashMap<>();
  private final Map<String, Contents> contents = new HashMap<>();
  private final @Nullable Object[] arguments;

  private Bindings(Kernel kernel) {
    this.kernel = kernel;
    this.room = new HostRoom(kernel.device().info());
    this.arguments = new Object[kernel.parameters().size()];
  }

  static Bindings of(Kernel kernel, List<String> words, Report report) {
    var bindings = new Bindings(kernel);
    words.forEach(bindings::add);
    bindings.checkComplete();
    for (int i = 0; i < bindings.arguments.length; i++) {
      Parameter parameter = kernel.parameters().get(i);
      try {
        bindings.arguments[i] =
            bindings.bind(
                parameter, note -> report.note("note: " + parameter.name() + ": " + note));
      } catch (IOException | IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "parameter '%s' (%s): %s"
                .formatted(parameter.name(), parameter.spelling(), Exit.of(e).message()),
            e);
      }
    }
    return bindings;
  }

  @Nullable Object[] arguments() {
    return arguments;
  }

  /** The buffer or image bound to a parameter. */
  Contents contents(String name) {
    Contents found = contents.get(name);
    if (found == null) {
      throw Exit.wrong("--save " + name + ": no buffer or image has that name in " + kernel);
    }
    return found;
  }

  /** Throws unless these can be saved once the kernel has run. */
  void check(List<Save> saves) throws IOException {
    for (Save save : saves) {
      save.check(contents(save.name()));
    }
    room.require(saves.stream().mapToLong(save -> contents(save.name()).bytes()).sum());
  }

  private void add(String word) {
    String[] parts = word.split("=", 2);
    if (parts.length < 2 || parts[1].isEmpty()) {
      throw Exit.wrong("expected NAME=VALUE, not '" + word + "'");
    }
    if (kernel.parameters().stream().noneMatch(parameter -> isPartOf(parts[0], parameter.name()))) {
      throw Exit.wrong("there is no parameter '" + parts[0] + "' in " + kernel);
    }
    for (String earlier : texts.keySet()) {
      if (isPartOf(parts[0], earlier) || isPartOf(earlier, parts[0])) {
        throw Exit.wrong("'" + parts[0] + "' is given twice");
      }
    }
    texts.put(parts[0], parts[1]);
  }

  private static boolean isPartOf(String path, String whole) {
    return path.equals(whole) || path.startsWith(whole + ".");
  }

  private void checkComplete() {
    String missing =
        kernel.parameters().stream()
            .map(Parameter::name)
            .filter(name -> texts.keySet().stream().noneMatch(path -> isPartOf(path, name)))
            .map(name -> "'" + name + "'")
            .collect(Collectors.joining(", "));
    if (!missing.isEmpty()) {
      throw Exit.wrong("no value for " + missing + " in " + kernel);
    }
  }

  private @Nullable Object bind(Parameter parameter, Consumer<String> notes) throws IOException {
    String text = texts.get(parameter.name());
    if (text == null && !(parameter instanceof Parameter.OfValue)) {
      throw new IllegalArgumentException("it has no members");
    }
    String whole = text == null ? "" : text;
    return switch (parameter) {
      case Parameter.OfValue value -> value.type().encode(value(value.name(), value.type()));
      case Parameter.OfSampler _ -> Literals.sampler(whole);
      case Parameter.OfPointer pointer when pointer.space() == Parameter.Space.LOCAL ->
          local(whole);
      case Parameter.OfPointer _ when whole.equalsIgnoreCase("null") -> null;
      case Parameter.OfPointer pointer ->
          keep(parameter, new BufferBinder(kernel.device(), pointer, notes, room).bind(whole));
      case Parameter.OfImage image ->
          keep(parameter, new ImageBinder(kernel.device(), image, notes, room).bind(whole));
    };
  }

  private Object keep(Parameter parameter, Contents bound) {
    room.add(bound.bytes());
    contents.put(parameter.name(), bound);
    return bound.memory();
  }

  /** The value given for {@code path}, or else put together from those given for its members. */
  private Object value(String path, DataType type) throws IOException {
    String text = texts.get(path);
    if (text != null) {
      boolean raw = type instanceof DataType.Struct || type instanceof DataType.Opaque;
      return raw && Save.isNpy(Path.of(text))
          ? Npy.read(Path.of(text)).data()
          : Literals.value(type, Literals.words(text));
    }
    if (!(type instanceof DataType.Struct struct)) {
      throw new IllegalArgumentException(path + " has no members");
    }
    Map<String, Object> members = new LinkedHashMap<>();
    for (String given : texts.keySet()) {
      if (isPartOf(given, path)) {
        String name = given.substring(path.length() + 1).split("\\.", 2)[0];
        DataType.Field field =
            struct.fields().stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(
                    () -> new IllegalArgumentException(struct + " has no member '" + name + "'"));
        members.put(name, value(path + "." + name, field.type()));
      }
    }
    return members;
  }

  private static Local local(String text) {
    if (!text.startsWith("local:")) {
      throw new IllegalArgumentException("expected local:ELEMENTS, not '" + text + "'");
    }
    return Local.of(Shapes.count(Shapes.after(text)));
  }
}
