package dev.clove.compiler.check;

import dev.clove.compiler.parse.Expression;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Array;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Initialiser;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Struct;
import dev.clove.compiler.typed.Symbol;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.Vector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks initialisers, with their designators and the braces that C lets them leave out. */
final class Initialisers {
  private final Unit unit;

  Initialisers(Unit unit) {
    this.unit = unit;
  }

  /** A place in an aggregate that is being filled. */
  private static final class Level {
    final CType type;
    final long offset;
    long index;

    Level(CType type, long offset) {
      this.type = type;
      this.offset = offset;
    }

    long count() {
      return switch (type) {
        case Struct struct -> struct.fields().size();
        case Array array ->
            array.isComplete()
                ? array.length()
                : TypeResolver.SIZE_LIMIT / Math.max(array.element().bytes(), 1);
        default -> 0;
      };
    }

    /** The member or element at the index. */
    Level child() {
      if (type instanceof Array array) {
        return new Level(array.element(), offset + index * array.element().bytes());
      }
      Struct.Field field = ((Struct) type).fields().get((int) index);
      boolean isFlexible = field.type() instanceof Array array && !array.isComplete();
      return new Level(
          isFlexible ? new Array(Scalar.CHAR, 0) : field.type(), offset + field.offset());
    }

    void advance() {
      index = type instanceof Struct struct && struct.isUnion() ? count() : index + 1;
    }
  }

  /** The symbol's first value. An array without a length gets the one that this shows. */
  Initialiser check(Symbol symbol, Expression value) {
    NavigableMap<Long, Term> parts = new TreeMap<>();
    long length = fill(new Level(symbol.type(), 0), value, parts);
    if (symbol.type() instanceof Array array && !array.isComplete()) {
      symbol.complete(new Array(array.element(), length));
    }
    return new Initialiser(parts);
  }

  /** Fills a whole object, and returns how many of its elements that took. */
  private long fill(Level object, Expression value, NavigableMap<Long, Term> parts) {
    CType type = object.type;
    Expression.Text text = textFor(type, value);
    if (text != null) {
      return characters(object, text, parts);
    }
    if (!(value instanceof Expression.Braces braces)) {
      Term term = unit.expressions.value(value);
      if (type instanceof Array && term.type() != Special.INVALID) {
        term = unit.error(value.position(), "array initializer must be an initializer list");
      }
      put(object, term, parts);
    } else if (type.isAggregate()) {
      clear(object, parts);
      return aggregate(object, braces, parts);
    } else if (type != Special.INVALID) {
      leaf(object, braces, parts);
    }
    return 1;
  }

  /** The string literal that initialises an array of characters, perhaps in braces. */
  private static Expression.@Nullable Text textFor(CType type, Expression value) {
    if (!(type instanceof Array array)
        || (array.element() != Scalar.CHAR && array.element() != Scalar.UCHAR)) {
      return null;
    }
    return switch (value) {
      case Expression.Text text -> text;
      case Expression.Group group when group.items().size() == 1 ->
          textFor(type, group.items().getFirst());
      case Expression.Braces braces when braces.items().size() == 1 ->
          textFor(type, braces.items().getFirst().value());
      default -> null;
    };
  }

  private long characters(Level array, Expression.Text text, NavigableMap<Long, Term> parts) {
    byte[] bytes = unit.strings.bytes(text);
    if (bytes.length > array.count()) {
      unit.warning(text.position(), "initializer-string for char array is too long");
    }
    clear(array, parts);
    for (int i = 0; i < Math.min(bytes.length, array.count()); i++) {
      parts.put(
          array.offset + i, new Term.Literal(array.type.innermost(), bytes[i], text.position()));
    }
    return bytes.length + 1L;
  }

  private void leaf(Level object, Expression.Braces braces, NavigableMap<Long, Term> parts) {
    List<Expression> values = new ArrayList<>();
    for (Expression.Item item : braces.items()) {
      if (!item.designators().isEmpty()) {
        unit.error(
            item.designators().getFirst().position(),
            "designator in initializer for type {}",
            object.type);
        return;
      }
      values.add(item.value());
    }
    if (values.isEmpty()) {
      clear(object, parts);
    } else if (object.type instanceof Vector vector) {
      put(object, components(vector, values, braces.position()), parts);
    } else {
      if (values.size() > 1) {
        unit.warning(values.get(1).position(), "excess elements in scalar initializer");
      }
      fill(object, values.getFirst(), parts);
    }
  }

  /** A vector from scalars and vectors that have its number of components between them. */
  Term components(Vector type, List<Expression> values, Position position) {
    List<Term> parts = new ArrayList<>();
    int count = 0;
    for (Expression value : values) {
      Expression bare =
          value instanceof Expression.Braces braces && braces.items().size() == 1
              ? braces.items().getFirst().value()
              : value;
      Term part = unit.expressions.value(bare);
      int width = part.type() instanceof Vector vector ? vector.width() : 1;
      parts.add(
          unit.conversions.implicit(
              part, Numeric.of(type.element(), width), Conversions.Use.INITIALISING));
      count += width;
    }
    if (parts.stream().anyMatch(part -> part.type() == Special.INVALID)) {
      return new Term.Invalid(position);
    }
    if (count != type.width()) {
      return unit.error(
          position,
          (count < type.width() ? "too few" : "too many")
              + " elements in vector initialization (expected "
              + type.width()
              + " elements, have "
              + count
              + ")");
    }
    return new Term.Build(type, parts, position);
  }

  private long aggregate(Level root, Expression.Braces braces, NavigableMap<Long, Term> parts) {
    Deque<Level> path = new ArrayDeque<>(List.of(root));
    long length = 0;
    boolean warned = false;
    for (Expression.Item item : braces.items()) {
      if (!item.designators().isEmpty()) {
        path = new ArrayDeque<>(List.of(root));
        if (!designate(path, item.designators())) {
          break;
        }
      }
      while (path.size() > 1 && path.getFirst().index >= path.getFirst().count()) {
        path.pop();
        path.getFirst().advance();
      }
      if (path.getFirst().index < path.getFirst().count()) {
        length = Math.max(length, root.index + 1);
        next(path, item.value(), parts);
        path.getFirst().advance();
      } else if (!warned) {
        String kind = root.type instanceof Struct struct ? struct.keyword() : "array";
        unit.warning(item.value().position(), "excess elements in " + kind + " initializer");
        warned = true;
      }
    }
    return length;
  }

  /** Gives the value to the object that the path is at, or to the first thing in it that fits. */
  private void next(Deque<Level> path, Expression value, NavigableMap<Long, Term> parts) {
    Level object = path.getFirst().child();
    if (value instanceof Expression.Braces) {
      fill(object, value, parts);
      return;
    }
    Term term = unit.expressions.value(value);
    while (object.count() > 0
        && object.type != term.type()
        && textFor(object.type, value) == null) {
      path.push(object);
      object = object.child();
    }
    Expression.Text text = textFor(object.type, value);
    if (text != null) {
      characters(object, text, parts);
    } else {
      put(object, term, parts);
    }
  }

  /** Moves the path to what the designators name, and says whether that exists. */
  private boolean designate(Deque<Level> path, List<Expression.Designator> designators) {
    for (int i = 0; i < designators.size(); i++) {
      if (i > 0) {
        path.push(path.getFirst().child());
      }
      Expression.Designator designator = designators.get(i);
      Expression index = designator.index();
      if (!(index == null ? member(path, designator) : element(path.getFirst(), index))) {
        return false;
      }
    }
    return true;
  }

  private boolean member(Deque<Level> path, Expression.Designator designator) {
    Level level = path.getFirst();
    String name = designator.member();
    if (!(level.type instanceof Struct struct) || struct.indexOf(name) < 0) {
      unit.error(
          designator.position(),
          "field designator {} does not refer to any field in type {}",
          name,
          level.type);
      return false;
    }
    level.index = struct.indexOf(name);
    if (!struct.fields().get(struct.indexOf(name)).name().isEmpty()) {
      return true;
    }
    path.push(level.child());
    return member(path, designator);
  }

  private boolean element(Level level, Expression designator) {
    if (!(level.type instanceof Array)) {
      unit.error(
          designator.position(),
          "array designator cannot initialize non-array type {}",
          level.type);
      return false;
    }
    Optional<Long> index = unit.expressions.integer(designator);
    level.index = index.orElse(0L);
    if (level.index < 0 || level.index >= level.count()) {
      unit.error(
          designator.position(),
          "array designator index (" + level.index + ") exceeds the bounds of {}",
          level.type);
      return false;
    }
    return index.isPresent();
  }

  private void put(Level object, Term value, NavigableMap<Long, Term> parts) {
    clear(object, parts);
    parts.put(
        object.offset, unit.conversions.implicit(value, object.type, Conversions.Use.INITIALISING));
  }

  /** Forgets what earlier initialisers gave to any part of the object. */
  private static void clear(Level object, NavigableMap<Long, Term> parts) {
    if (!parts.isEmpty() && parts.lastKey() >= object.offset) {
      parts.subMap(object.offset, object.offset + object.type.bytes()).clear();
    }
  }
}
