package dev.clove;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clove.backend.Translation;
import dev.clove.compiler.Compiler;
import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.preprocess.Includes;
import dev.clove.compiler.preprocess.Includes.Included;
import dev.clove.compiler.source.CompileException;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A source with its options and all that it includes, for {@link Device#link}. It belongs to no
 * device and needs no file, so it can be stored or sent. Units are equal if all that they hold is.
 */
public final class TranslationUnit {
  private static final int FORMAT = 1;

  private final String name;
  private final String text;
  private final List<String> options;
  private final Map<Lookup, Included> headers;

  private record Lookup(String name, String includer, boolean angled) {}

  private TranslationUnit(
      String name, String text, List<String> options, Map<Lookup, Included> headers) {
    this.name = name;
    this.text = text;
    this.options = options;
    this.headers = headers;
  }

  /**
   * Reads what the source includes under these options.
   *
   * @throws BuildException if a preprocessor directive fails
   * @throws IllegalArgumentException if an option is unknown
   */
  public static TranslationUnit of(Source source, BuildOption... options) {
    Compiler.Input input = source.translation(List.of(options)).input();
    var headers = new LinkedHashMap<Lookup, Included>();
    Includes recorded =
        (name, includer, angled) -> {
          Optional<Included> found = input.includes().find(name, includer, angled);
          found.ifPresent(header -> headers.put(new Lookup(name, includer, angled), header));
          return found;
        };
    try {
      Compiler.preprocess(
          new Compiler.Input(input.name(), input.text(), input.options(), recorded));
    } catch (CompileException errors) {
      throw Translation.rejected(errors);
    }
    return new TranslationUnit(input.name(), input.text(), input.options().words(), headers);
  }

  /**
   * Checks it on its own, and gives its warnings. It may use what it only declares.
   *
   * @throws BuildException if it has errors
   */
  public List<Diagnostic> check() {
    try {
      return Translation.published(Compiler.check(linkedWith(List.of()).input()));
    } catch (CompileException errors) {
      throw Translation.rejected(errors);
    }
  }

  /** Its stored form, which later releases can read too. It holds the source as plain text. */
  public byte[] toBytes() {
    var out = new ByteArrayOutputStream();
    write(out, FORMAT);
    write(out, name);
    write(out, text);
    write(out, options.size());
    options.forEach(word -> write(out, word));
    write(out, headers.size());
    headers.forEach(
        (lookup, header) -> {
          write(out, lookup.name());
          write(out, lookup.includer());
          write(out, lookup.angled() ? 1 : 0);
          write(out, header.name());
          write(out, header.text());
        });
    return out.toByteArray();
  }

  /**
   * Reads what {@link #toBytes} wrote.
   *
   * @throws IllegalArgumentException if the bytes are something else, or of a later format
   */
  public static TranslationUnit fromBytes(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    try {
      if (in.getInt() != FORMAT) {
        throw new IllegalArgumentException("not a translation unit of format " + FORMAT);
      }
      String name = text(in);
      String text = text(in);
      var options = new ArrayList<String>();
      for (int left = in.getInt(); left > 0; left--) {
        options.add(text(in));
      }
      var headers = new LinkedHashMap<Lookup, Included>();
      for (int left = in.getInt(); left > 0; left--) {
        headers.put(
            new Lookup(text(in), text(in), in.getInt() != 0), new Included(text(in), text(in)));
      }
      if (in.hasRemaining()) {
        throw new IllegalArgumentException("the translation unit is followed by other bytes");
      }
      return new TranslationUnit(name, text, BuildOptions.parse(options).words(), headers);
    } catch (BufferUnderflowException | IndexOutOfBoundsException cut) {
      throw new IllegalArgumentException("the translation unit is cut short", cut);
    }
  }

  private static void write(ByteArrayOutputStream out, int number) {
    out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
  }

  private static void write(ByteArrayOutputStream out, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    write(out, bytes.length);
    out.writeBytes(bytes);
  }

  private static String text(ByteBuffer in) {
    int length = in.getInt();
    ByteBuffer bytes = in.slice(in.position(), length);
    in.position(in.position() + length);
    return UTF_8.decode(bytes).toString();
  }

  Translation linkedWith(List<TranslationUnit> others) {
    return new Translation(
        name,
        text,
        options,
        (wanted, includer, angled) ->
            Optional.ofNullable(headers.get(new Lookup(wanted, includer, angled))),
        false,
        others.stream().map(unit -> unit.linkedWith(List.of())).toList());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TranslationUnit unit
        && name.equals(unit.name)
        && text.equals(unit.text)
        && options.equals(unit.options)
        && headers.equals(unit.headers);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, text, options, headers);
  }

  @Override
  public String toString() {
    return name;
  }
}
