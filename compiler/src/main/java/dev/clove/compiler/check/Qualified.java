package dev.clove.compiler.check;

import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Array;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Qualifiers;
import java.util.List;

/** A type with its qualifiers. */
record Qualified(CType type, Qualifiers qualifiers) {
  static final Qualified INVALID = new Qualified(Special.INVALID, Qualifiers.NONE);

  /** Whether two types are the same to C, which does not count alignment. */
  static boolean same(CType left, CType right) {
    if (left instanceof Pointer a && right instanceof Pointer b) {
      return a.qualifiers().aligned(0).equals(b.qualifiers().aligned(0))
          && same(a.target(), b.target());
    }
    if (left instanceof Array a && right instanceof Array b) {
      return (a.length() == b.length() || !a.isComplete() || !b.isComplete())
          && same(a.element(), b.element());
    }
    return left.equals(right);
  }

  static boolean same(List<CType> left, List<CType> right) {
    boolean same = left.size() == right.size();
    for (int i = 0; same && i < left.size(); i++) {
      same = same(left.get(i), right.get(i));
    }
    return same;
  }
}
