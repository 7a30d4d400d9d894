package dev.clove.compiler.check;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Array;
import dev.clove.compiler.typed.CType.Image;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Initialiser;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Place;
import dev.clove.compiler.typed.Qualifiers;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Struct;
import dev.clove.compiler.typed.Symbol;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks the ways to reach an object: through pointers, indices, members and swizzles. */
final class Accesses {
  private final Unit unit;

  Accesses(Unit unit) {
    this.unit = unit;
  }

  /** The value of what may be an object. */
  Term read(Term term) {
    if (!(term instanceof Term.Load(Place place))) {
      return term;
    }
    CType type = place.type();
    if (type instanceof Array array) {
      return address(place, array.element(), place.position());
    }
    if (unit.types.isStorageOnly(type)) {
      return unit.types.halfArithmetic(place.position(), "loading", type);
    }
    if (type instanceof Struct && !type.isComplete()) {
      return unit.error(
          place.position(), "incomplete type {} where a complete type is required", type);
    }
    boolean isConstant =
        place instanceof Place.Named
            && place.qualifiers().space() == Space.CONSTANT
            && (type instanceof Scalar || type == Special.SAMPLER);
    return isConstant ? Folder.simplify(term) : term;
  }

  Term addressOf(Term operand, Position position) {
    CType type = operand.type();
    if (!(operand instanceof Term.Load(Place place)) || type == Special.INVALID) {
      return unit.error(position, "cannot take the address of an rvalue of type {}", type);
    }
    if (place instanceof Place.Components) {
      return unit.error(position, "address of vector element requested");
    }
    if (type instanceof Image || type == Special.SAMPLER) {
      return unit.error(position, "invalid argument type {} to unary expression", type);
    }
    return address(place, type, position);
  }

  private static Term address(Place place, CType target, Position position) {
    expose(place);
    return new Term.AddressOf(new Pointer(target, place.qualifiers()), place, position);
  }

  private static void expose(Place place) {
    Symbol root = place.root();
    if (root != null) {
      root.expose();
    }
  }

  /** The object that an assignment changes, or null after an error. */
  @Nullable Place assignable(Term term, Position position) {
    CType type = term.type();
    if (type == Special.INVALID) {
      return null;
    }
    if (!(term instanceof Term.Load(Place place))) {
      unit.error(position, "expression is not assignable");
    } else if (type instanceof Array
        || type instanceof Image
        || type == Special.SAMPLER
        || !type.isComplete()) {
      unit.error(position, "type {} is not assignable", type);
    } else if (unit.types.isStorageOnly(type)) {
      unit.types.halfArithmetic(position, "assigning to", type);
    } else if (place.qualifiers().isReadOnly()) {
      String qualified = place.qualifiers().spelling() + type;
      if (place instanceof Place.Named named) {
        unit.error(
            position,
            "cannot assign to variable {} with const-qualified type {}",
            named.symbol().name(),
            qualified);
      } else {
        unit.error(position, "read-only location of type {} is not assignable", qualified);
      }
    } else if (place instanceof Place.Components swizzle
        && Set.copyOf(swizzle.components()).size() < swizzle.components().size()) {
      unit.error(position, "vector is not assignable (contains duplicate components)");
    } else {
      expose(place);
      return place;
    }
    return null;
  }

  Term dereference(Term pointer, Position position) {
    return pointer.type() instanceof Pointer type
        ? new Term.Load(new Place.Target(type.target(), type.qualifiers(), pointer, position))
        : unit.error(position, "indirection requires pointer operand ({} invalid)", pointer.type());
  }

  Term index(Term base, Expression.Index syntax) {
    Term index = unit.expressions.check(syntax.index());
    boolean isReversed = base.type().isInteger() && !(index.type() instanceof Numeric);
    return isReversed
        ? element(index, read(base), syntax.position())
        : element(base, read(index), syntax.position());
  }

  private Term element(Term base, Term index, Position position) {
    CType type = base.type();
    if (!(type instanceof Array || type instanceof Pointer || type instanceof Vector)) {
      return unit.error(
          position, "subscripted value of type {} is not an array, pointer, or vector", type);
    }
    if (!index.type().isInteger()) {
      return unit.error(
          index.position(), "array subscript of type {} is not an integer", index.type());
    }
    Term wide = Conversions.convert(index, Scalar.LONG);
    if (type instanceof Pointer) {
      return dereference(unit.operators.offset(base, wide, false, position), position);
    }
    long length = type instanceof Array array ? array.length() : ((Vector) type).width();
    if (type instanceof Vector
        && wide instanceof Term.Literal known
        && known.bits() >= 0
        && known.bits() < length) {
      return components(base, List.of((int) known.bits()), position);
    }
    Place place = stored(base);
    if (wide instanceof Term.Literal known
        && length > 1
        && (known.bits() < 0 || known.bits() > length)) {
      unit.warning(position, "array index " + known.bits() + " is outside of {}", type);
    }
    CType element = type instanceof Array array ? array.element() : ((Vector) type).element();
    Qualifiers qualifiers = within(place, element.bytes(), element);
    return new Term.Load(new Place.Element(element, qualifiers, place, wide, position));
  }

  /** The object that holds a value, which may have to be a read-only copy. */
  private static Place stored(Term value) {
    if (value instanceof Term.Load(Place place) && !(place instanceof Place.Components)) {
      return place;
    }
    Symbol copy =
        new Symbol("temporary", value.type(), Qualifiers.NONE.plus(true, false), value.position());
    return new Place.Temporary(copy, Initialiser.of(value), value.position());
  }

  /** The qualifiers of a part of an object that lies a multiple of {@code offset} bytes into it. */
  private static Qualifiers within(Place whole, long offset, CType part) {
    long alignment = Long.lowestOneBit(whole.qualifiers().alignmentOf(whole.type()) | offset);
    return whole.qualifiers().aligned(alignment < part.alignment() ? (int) alignment : 0);
  }

  Term member(Term written, Expression.Member syntax) {
    Position position = syntax.position();
    Term base = written;
    if (syntax.arrow()) {
      Term pointer = read(written);
      if (!(pointer.type() instanceof Pointer)) {
        return unit.error(
            position,
            "member reference type {} is not a pointer; did you mean to use '.'?",
            pointer.type());
      }
      base = dereference(pointer, position);
    }
    return switch (base.type()) {
      case Vector vector -> swizzle(base, vector, syntax.name(), position);
      case Struct struct when !struct.isComplete() ->
          unit.error(position, "incomplete definition of type {}", struct);
      case Struct struct when struct.indexOf(syntax.name()) < 0 ->
          unit.error(position, "no member named {} in {}", syntax.name(), struct);
      case Struct _ -> new Term.Load(field(stored(base), syntax.name(), position));
      case Pointer pointer ->
          unit.error(
              position,
              "member reference type {} is a pointer; did you mean to use '->'?",
              pointer);
      default ->
          unit.error(
              position, "member reference base type {} is not a structure or union", base.type());
    };
  }

  private static Place field(Place base, String name, Position position) {
    Struct struct = (Struct) base.type();
    Struct.Field field = struct.fields().get(struct.indexOf(name));
    Qualifiers qualifiers =
        within(base, field.offset(), field.type())
            .plus(field.qualifiers().isConst(), field.qualifiers().isVolatile());
    Place member = new Place.Member(field.type(), qualifiers, base, field.offset(), position);
    return field.name().isEmpty() ? field(member, name, position) : member;
  }

  private Term swizzle(Term base, Vector type, String name, Position position) {
    int half = (type.width() + 1) / 2;
    List<Integer> components = new ArrayList<>();
    switch (name) {
      case "lo" -> IntStream.range(0, half).forEach(components::add);
      case "hi" -> IntStream.range(half, 2 * half).forEach(components::add);
      case "even" -> IntStream.range(0, half).forEach(i -> components.add(2 * i));
      case "odd" -> IntStream.range(0, half).forEach(i -> components.add(2 * i + 1));
      default -> {
        boolean isNumeric = name.length() > 1 && Character.toLowerCase(name.charAt(0)) == 's';
        String letters = "rgba".indexOf(name.charAt(0)) >= 0 ? "rgba" : "xyzw";
        for (int i = isNumeric ? 1 : 0; i < name.length(); i++) {
          components.add(
              isNumeric ? Character.digit(name.charAt(i), 16) : letters.indexOf(name.charAt(i)));
        }
        if (components.contains(-1)) {
          return unit.error(position, "illegal vector component name {}", name);
        }
        if (Collections.max(components) >= type.width()) {
          return unit.error(position, "vector component access exceeds type {}", type);
        }
        if (components.size() > 1 && !Vector.WIDTHS.contains(components.size())) {
          return unit.error(
              position,
              "vector component access has invalid length "
                  + components.size()
                  + "; supported are 1, 2, 3, 4, 8 and 16");
        }
        if (!isNumeric && letters.equals("rgba")) {
          unit.warning(position, "vector component name {} is a feature of OpenCL 3.0", name);
        }
      }
    }
    return components(base, components, position);
  }

  private static Term components(Term vector, List<Integer> components, Position position) {
    Numeric type = Numeric.of(((Vector) vector.type()).element(), components.size());
    if (!(vector instanceof Term.Load(Place place))) {
      return new Term.Swizzle(type, vector, components, position);
    }
    if (!(place instanceof Place.Components outer)) {
      return new Term.Load(new Place.Components(type, place, components, position));
    }
    int missing = ((Vector) outer.base().type()).width();
    List<Integer> composed =
        components.stream()
            .map(i -> i < outer.components().size() ? outer.components().get(i) : missing)
            .toList();
    return new Term.Load(new Place.Components(type, outer.base(), composed, position));
  }
}
