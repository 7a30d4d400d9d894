package dev.clove.compiler.typed;

import dev.clove.compiler.ir.Space;
import java.util.Locale;

/**
 * What a declaration says of an object beside its type.
 *
 * @param alignment what an attribute or a packed struct makes it, or 0 for the type's own
 */
public record Qualifiers(Space space, boolean isConst, boolean isVolatile, int alignment) {
  public static final Qualifiers NONE = new Qualifiers(Space.PRIVATE, false, false, 0);

  public Qualifiers in(Space other) {
    return new Qualifiers(other, isConst, isVolatile, alignment);
  }

  /** These qualifiers, with {@code const} and {@code volatile} added where asked for. */
  public Qualifiers plus(boolean addConst, boolean addVolatile) {
    return new Qualifiers(space, isConst || addConst, isVolatile || addVolatile, alignment);
  }

  public Qualifiers aligned(int bytes) {
    return new Qualifiers(space, isConst, isVolatile, bytes);
  }

  /** The alignment of an object of that type with these qualifiers. */
  public int alignmentOf(CType type) {
    return alignment == 0 ? type.alignment() : alignment;
  }

  public boolean isReadOnly() {
    return isConst || space == Space.CONSTANT;
  }

  /** Whether these are at least as {@code const} and {@code volatile} as the others. */
  public boolean include(Qualifiers other) {
    return (isConst || !other.isConst) && (isVolatile || !other.isVolatile);
  }

  /** The keywords, each followed by a space. */
  public String spelling() {
    return (space == Space.PRIVATE ? "" : space.name().toLowerCase(Locale.ROOT) + " ")
        + (isConst ? "const " : "")
        + (isVolatile ? "volatile " : "");
  }
}
