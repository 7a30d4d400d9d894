package dev.clove.compiler.check;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.parse.Declarator;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.parse.Specifiers;
import dev.clove.compiler.parse.Statement;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Array;
import dev.clove.compiler.typed.CType.Image;
import dev.clove.compiler.typed.CType.Prototype;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Qualifiers;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Struct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Declares structs, unions and enums, and lays them out. */
final class Tags {
  private final Unit unit;
  private final Deque<Integer> savedPackings = new ArrayDeque<>();
  private final Set<Struct> begun = new HashSet<>();

  /** The most that {@code #pragma pack} lets a member be aligned. */
  private int packing = Integer.MAX_VALUE;

  Tags(Unit unit) {
    this.unit = unit;
  }

  void pack(Statement.Pack pragma) {
    if (pragma.pushes()) {
      savedPackings.push(packing);
    } else {
      packing = pragma.pops() && !savedPackings.isEmpty() ? savedPackings.pop() : Integer.MAX_VALUE;
    }
    packing = pragma.bytes() == 0 ? packing : pragma.bytes();
  }

  CType aggregate(Specifiers.Aggregate syntax) {
    String keyword = syntax.isUnion() ? "union" : "struct";
    String name = syntax.tag();
    List<Statement.Declaration> members = syntax.members();
    Scope.Tag tag = members == null ? unit.scope.findTag(name) : unit.scope.tags.get(name);
    if (tag == null) {
      if (members == null && unit.excused.contains(name)) {
        return Special.INVALID;
      }
      tag = declare(name, keyword, new Struct(syntax.isUnion(), name), syntax.position());
    }
    if (!tag.keyword().equals(keyword) || !(tag.type() instanceof Struct struct)) {
      return mismatch(name, tag, syntax.position());
    }
    if (members != null && !begun.add(struct)) {
      unit.clash(syntax.position(), "redefinition of {}", name, tag.position());
    } else if (members != null) {
      layOut(struct, members, Attributes.NONE.plus(syntax.attributes(), unit), syntax.position());
    }
    return struct;
  }

  private Scope.Tag declare(String name, String keyword, CType type, Position position) {
    Scope.Tag tag = new Scope.Tag(keyword, type, position);
    if (!name.isEmpty()) {
      unit.scope.tags.put(name, tag);
    }
    return tag;
  }

  private CType mismatch(String name, Scope.Tag tag, Position position) {
    String message = "use of {} with tag type that does not match previous declaration";
    unit.clash(position, message, name, tag.position());
    return Special.INVALID;
  }

  /** A member before it has an offset. */
  private record Member(String name, Qualified type, Attributes attributes, Position position) {}

  private void layOut(
      Struct struct,
      List<Statement.Declaration> declarations,
      Attributes whole,
      Position position) {
    List<Member> members = new ArrayList<>();
    declarations.forEach(declaration -> addMembers(declaration, members));
    List<Struct.Field> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    long size = 0;
    int alignment = Math.max(whole.alignment(), 1);
    for (Member member : members) {
      CType type = memberType(member, member == members.getLast());
      Qualifiers qualifiers = member.type.qualifiers();
      int own = whole.packed() || member.attributes.packed() ? 1 : qualifiers.alignmentOf(type);
      own = Math.min(Math.max(own, member.attributes.alignment()), packing);
      long offset = struct.isUnion() ? 0 : roundUp(size, own);
      Struct.Field field = new Struct.Field(member.name, type, qualifiers, offset);
      for (String name : Struct.namesIn(field)) {
        if (!names.add(name)) {
          unit.error(member.position, "duplicate member {}", name);
        }
      }
      fields.add(field);
      size = Math.max(size, offset + type.bytes());
      alignment = Math.max(alignment, own);
      if (size > TypeResolver.SIZE_LIMIT) {
        unit.error(position, "{} is too large", struct);
        size = 0;
      }
    }
    struct.complete(fields, roundUp(size, alignment), alignment);
    unit.types.checkLimits(struct, position);
  }

  private void addMembers(Statement.Declaration declaration, List<Member> members) {
    Specifiers specifiers = declaration.specifiers();
    Qualified base = unit.types.base(specifiers);
    Attributes common = Attributes.NONE.plus(specifiers.attributes(), unit);
    for (Statement.Declared declared : declaration.declared()) {
      Declarator declarator = declared.declarator();
      Attributes attributes = common.plus(declarator.attributes(), unit);
      Qualified type = unit.types.derive(base, declarator, attributes);
      members.add(new Member(declarator.name(), type, attributes, declarator.position()));
    }
    if (declaration.declared().isEmpty()
        && specifiers.base() instanceof Specifiers.Aggregate inner
        && inner.tag().isEmpty()) {
      members.add(new Member("", base, common, inner.position()));
    }
  }

  private CType memberType(Member member, boolean isLast) {
    CType type = member.type.type();
    CType leaf = type.innermost();
    if (leaf instanceof Prototype
        || leaf instanceof Image
        || leaf == Special.SAMPLER
        || leaf == Special.EVENT) {
      return unit.error(
              member.position,
              "the {} type cannot be used to declare a structure or union field",
              type)
          .type();
    }
    if (!type.isComplete() && !(isLast && type instanceof Array)) {
      return unit.error(member.position, "field has incomplete type {}", type).type();
    }
    if (member.type.qualifiers().space() != Space.PRIVATE) {
      unit.error(member.position, "field may not be qualified with an address space");
    }
    return type;
  }

  private static long roundUp(long size, int alignment) {
    return Math.ceilDiv(size, alignment) * alignment;
  }

  /** An enum is the integer type that clang gives it: unsigned, unless a constant is negative. */
  CType enumeration(Specifiers.Enumeration syntax) {
    String name = syntax.tag();
    List<Specifiers.Enumerator> constants = syntax.constants();
    Scope.Tag tag = constants == null ? unit.scope.findTag(name) : unit.scope.tags.get(name);
    if (tag != null && !tag.keyword().equals("enum")) {
      return mismatch(name, tag, syntax.position());
    }
    if (constants == null) {
      return tag != null
          ? tag.type()
          : unit.undeclared(syntax.position(), "use of undeclared enum {}", name).type();
    }
    if (tag != null) {
      unit.clash(syntax.position(), "redefinition of {}", name, tag.position());
    }
    long least = 0;
    long greatest = 0;
    long next = 0;
    List<Enumerations.Member> members = new ArrayList<>();
    for (Specifiers.Enumerator constant : constants) {
      Expression given = constant.value();
      long value = given == null ? next : unit.expressions.integer(given).orElse(next);
      Scalar type = value == (int) value ? Scalar.INT : smallest(Math.min(value, 0), value, 32);
      unit.declarations.declare(
          constant.name(), new Scope.Enumerator(type, value, constant.position()));
      members.add(new Enumerations.Member(constant.name(), value));
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
      next = value + 1;
    }
    boolean packed = Attributes.NONE.plus(syntax.attributes(), unit).packed();
    Scope.Tag defined =
        declare(name, "enum", smallest(least, greatest, packed ? 8 : 32), syntax.position());
    unit.enumerations.define(syntax, defined, members);
    return defined.type();
  }

  private static Scalar smallest(long least, long greatest, int bits) {
    Kind kind = Kind.integer(bits);
    boolean fits =
        least < 0
            ? kind.normalise(least) == least && kind.normalise(greatest) == greatest
            : kind.unsigned(greatest) == greatest;
    return fits ? Scalar.integer(bits, least < 0) : smallest(least, greatest, 2 * bits);
  }
}
