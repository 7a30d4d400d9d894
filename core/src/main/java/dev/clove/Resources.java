package dev.clove;

import dev.clove.compiler.preprocess.Includes;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Optional;

/** Source on the class path of {@code anchor}. A resource's name is its path from the root. */
record Resources(Class<?> anchor) implements Includes {
  /** Looks beside the includer, then in the anchor's package, then from the root. */
  @Override
  public Optional<Included> find(String name, String includerName, boolean angled) {
    return (angled ? Optional.<Included>empty() : read(beside(includerName, name)))
        .or(() -> read(resolve(ownFolder(), name)))
        .or(() -> read(resolve("", name)));
  }

  Included require(String name) {
    String path = resolve(ownFolder(), name);
    return read(path).orElseThrow(() -> missing(path));
  }

  private UncheckedIOException missing(String path) {
    Module module = anchor.getModule();
    String hint =
        module.isNamed()
            ? " that " + module + " opens to dev.clove.core"
            : " on the class path of " + anchor.getName();
    return new UncheckedIOException(
        "there is no resource " + path + hint, new FileNotFoundException(path));
  }

  private String ownFolder() {
    return anchor.getPackageName().replace('.', '/') + "/";
  }

  static String beside(String includerName, String name) {
    return resolve(includerName.substring(0, includerName.lastIndexOf('/') + 1), name);
  }

  /** Class loaders do not follow {@code ..} inside a jar, so it is resolved here. */
  static String resolve(String folder, String name) {
    var parts = new ArrayDeque<String>();
    for (String part : (name.startsWith("/") ? name : folder + name).split("/", -1)) {
      switch (part) {
        case "", "." -> {}
        case ".." -> {
          if (parts.isEmpty() || parts.getLast().equals("..")) {
            parts.addLast(part);
          } else {
            parts.removeLast();
          }
        }
        default -> parts.addLast(part);
      }
    }
    return String.join("/", parts);
  }

  private Optional<Included> read(String path) {
    if (path.startsWith("../")) {
      return Optional.empty();
    }
    try (InputStream stream = anchor.getResourceAsStream("/" + path)) {
      return stream == null
          ? Optional.empty()
          : Optional.of(new Included(path, Includes.text(stream)));
    } catch (IOException unreadable) {
      throw new UncheckedIOException(
          "cannot read the resource " + path + ": " + unreadable.getMessage(), unreadable);
    }
  }
}
