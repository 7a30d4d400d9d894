package dev.clove.compiler.typed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A struct or a union. It is incomplete until its members are known, and equal only to itself. */
public final class Struct implements CType {
  /** A member. An anonymous struct or union has an empty name. */
  public record Field(String name, CType type, Qualifiers qualifiers, long offset) {}

  private final boolean isUnion;
  private final Map<String, Integer> indices = new HashMap<>();
  private String name;
  private List<Field> fields = List.of();
  private long bytes = 1;
  private int alignment = 1;
  private boolean complete;
  private int depth;
  private long nestedMembers;

  /** The tag is empty if there is none. */
  public Struct(boolean isUnion, String tag) {
    this.isUnion = isUnion;
    this.name = tag.isEmpty() ? "" : keyword() + " " + tag;
  }

  public void complete(List<Field> members, long size, int align) {
    fields = List.copyOf(members);
    bytes = size;
    alignment = align;
    complete = true;
    for (int i = 0; i < fields.size(); i++) {
      CType type = fields.get(i).type();
      depth = Math.max(depth, 1 + type.depth());
      nestedMembers += 1 + (type.innermost() instanceof Struct inner ? inner.nestedMembers : 0);
      for (String member : namesIn(fields.get(i))) {
        indices.put(member, i);
      }
    }
  }

  /** The names that a field brings into its struct: its own, or an anonymous field's members'. */
  public static Set<String> namesIn(Field field) {
    return field.name().isEmpty() && field.type() instanceof Struct inner
        ? inner.indices.keySet()
        : Set.of(field.name());
  }

  /** Lets messages call a struct that has no tag by its first typedef name. */
  public void alias(String typedef) {
    if (name.isEmpty()) {
      name = typedef;
    }
  }

  public boolean isUnion() {
    return isUnion;
  }

  public String keyword() {
    return isUnion ? "union" : "struct";
  }

  public List<Field> fields() {
    return fields;
  }

  /** The index of the field that has this name or anonymously holds it, or -1. */
  public int indexOf(String member) {
    return indices.getOrDefault(member, -1);
  }

  /** Its members, with those of the structs in it. An array counts as its first element. */
  public long nestedMembers() {
    return nestedMembers;
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public int alignment() {
    return alignment;
  }

  @Override
  public boolean isComplete() {
    return complete;
  }

  @Override
  public String toString() {
    return name.isEmpty() ? keyword() + " (unnamed)" : name;
  }
}
