package dev.clove;

import dev.clove.backend.Translation;
import dev.clove.compiler.preprocess.Includes;
import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.EmbeddedSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * OpenCL C text, with a name for messages and a place to look for what it includes. An {@code
 * #include} is looked for beside its includer, then in the folders of {@link BuildOption#include}.
 *
 * <p>A file or resource whose name ends in {@code .cl.h} is a C header that holds the source as a
 * string. Loading one that does not throws {@link BuildException}.
 */
public final class Source {
  private final String name;
  private final String text;
  private final Headers headers;
  private final Includes includes;

  private Source(String name, String text, Headers headers, Includes includes) {
    this.name = name;
    this.text = text;
    this.headers = headers;
    this.includes = includes;
  }

  /** This text. */
  public static Source of(String text) {
    return of("<source>", text);
  }

  /** This text, which messages call {@code name}. */
  public static Source of(String name, String text) {
    return new Source(name, text, Headers.EMPTY, Includes.NONE);
  }

  /**
   * The text of a UTF-8 file.
   *
   * @throws UncheckedIOException if it cannot be read
   */
  public static Source file(Path file) {
    try (InputStream stream = Files.newInputStream(file)) {
      return loaded(file.toString(), Includes.text(stream), Includes.NONE);
    } catch (NoSuchFileException missing) {
      throw new UncheckedIOException(file + ": no such file", missing);
    } catch (IOException unreadable) {
      throw new UncheckedIOException("cannot read " + file + ": " + unreadable, unreadable);
    }
  }

  /**
   * The text of a UTF-8 resource, named as for {@link Class#getResource}. It includes from the
   * class path too. A named module must open the resource's package to {@code dev.clove.core}.
   *
   * @throws UncheckedIOException if it cannot be read
   */
  public static Source resource(Class<?> anchor, String name) {
    var resources = new Resources(anchor);
    Includes.Included resource = resources.require(name);
    return loaded(resource.name(), resource.text(), resources);
  }

  private static Source loaded(String name, String text, Includes includes) {
    try {
      return new Source(
          name,
          name.toLowerCase(Locale.ROOT).endsWith(".cl.h")
              ? EmbeddedSource.extract(name, text)
              : text,
          Headers.EMPTY,
          includes);
    } catch (CompileException malformed) {
      throw Translation.rejected(malformed);
    }
  }

  /** This source, able to include the resources in a class's package and on its class path. */
  public Source withIncludesFrom(Class<?> anchor) {
    return new Source(name, text, headers, includes.or(new Resources(anchor)));
  }

  /**
   * This source, in which an {@code #include} of {@code headerName} finds this text before any file
   * or resource. Names are paths with {@code /}, so headers can include their neighbours. Of two
   * headers with one name, the first stays.
   */
  public Source withHeader(String headerName, String headerText) {
    return new Source(name, text, headers.with(headerName, headerText), includes);
  }

  /** What messages call it. */
  public String name() {
    return name;
  }

  /** The OpenCL C. */
  public String text() {
    return text;
  }

  /**
   * The text of a {@code .cl.h} header that defines {@code identifier} as this source.
   *
   * @throws IllegalArgumentException if that is not a C identifier
   */
  public String toHeader(String identifier) {
    return EmbeddedSource.embed(identifier, text);
  }

  /** This source and then generated code, which messages call {@code label}. */
  Source followedBy(String label, String code) {
    return new Source(name, text + "\n\n#line 1 \"" + label + "\"\n" + code, headers, includes);
  }

  Translation translation(List<BuildOption> options) {
    return new Translation(
        name,
        text,
        options.stream().flatMap(option -> option.words().stream()).toList(),
        headers.or(includes));
  }

  @Override
  public String toString() {
    return name;
  }
}
