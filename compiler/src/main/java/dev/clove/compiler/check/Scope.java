package dev.clove.compiler.check;

import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names and tags that one block declares. */
final class Scope {
  /** What an ordinary name stands for. */
  sealed interface Entity {
    Position position();
  }

  record Stored(Symbol symbol, Position position) implements Entity {}

  record Enumerator(Scalar type, long value, Position position) implements Entity {}

  record Alias(Qualified type, Position position) implements Entity {}

  /** The functions of one name. There are several only if they are overloadable. */
  record Overloads(List<Routine> routines, Position position) implements Entity {}

  /** A struct, a union or an enum. */
  record Tag(String keyword, CType type, Position position) {}

  final Map<String, Entity> names = new HashMap<>();
  final Map<String, Tag> tags = new HashMap<>();
  private final @Nullable Scope parent;

  Scope(@Nullable Scope parent) {
    this.parent = parent;
  }

  @Nullable Entity find(String name) {
    Entity entity = names.get(name);
    return entity != null || parent == null ? entity : parent.find(name);
  }

  @Nullable Tag findTag(String name) {
    Tag tag = tags.get(name);
    return tag != null || parent == null ? tag : parent.findTag(name);
  }
}
