package dev.clove.icd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the part of the C shim that follows from Java's tables and from the installation. */
final class Shim {
  private static final Set<String> WRITTEN_IN_C =
      Set.of(
          "clGetPlatformIDs",
          "clGetPlatformInfo",
          "clGetDeviceIDs",
          "clGetExtensionFunctionAddress",
          "clGetExtensionFunctionAddressForPlatform");

  private Shim() {}

  static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Shim.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  static String header(Path libjvm, List<Path> classPath) {
    var out =
        new StringBuilder("static const char libjvm[] = " + literal(libjvm.toString()) + ";\n");
    out.append("static const char *const class_path[] = {\n");
    classPath.forEach(path -> out.append(literal(path.toUri().toASCIIString())).append(",\n"));
    out.append(
        "};\nstatic const struct { uint32_t name; const char *text; } platform_texts[] = {\n");
    ClPlatform.TEXTS.forEach(
        (name, text) -> out.append("{" + name + ", " + literal(text) + "},\n"));
    out.append("};\n");
    List<ApiFunction> table = ApiFunction.table();
    for (int index = 0; index < table.size(); index++) {
      ApiFunction function = table.get(index);
      if (!WRITTEN_IN_C.contains(function.name())) {
        out.append(
            "static word %s(%s) { return forward(%s, %s, %s, (word[]){%s}); }\n"
                .formatted(
                    function.name(),
                    list("word a", function.arity(), "void"),
                    index,
                    function.result(),
                    function.arity(),
                    list("a", function.arity(), "0")));
      }
    }
    out.append("static const void *const dispatch[] = {\n");
    table.forEach(function -> out.append(function.name()).append(",\n"));
    return out.append("};\n").toString();
  }

  private static String list(String prefix, int count, String none) {
    return count == 0
        ? none
        : IntStream.range(0, count).mapToObj(i -> prefix + i).collect(Collectors.joining(", "));
  }

  private static String literal(String text) {
    var out = new StringBuilder("\"");
    for (byte unit : text.getBytes(UTF_8)) {
      out.append("\\%03o".formatted(Byte.toUnsignedInt(unit)));
    }
    return out.append('"').toString();
  }
}
