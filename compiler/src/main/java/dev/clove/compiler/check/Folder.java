package dev.clove.compiler.check;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Datum;
import dev.clove.compiler.typed.Initialiser;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Place;
import dev.clove.compiler.typed.Qualifiers;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Struct;
import dev.clove.compiler.typed.Symbol;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.Vector;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates constant expressions. Like clang, it takes more than C requires: the value of any
 * read-only variable whose initialiser is constant is itself a constant.
 */
final class Folder {
  /** Says which part of an expression is not constant. */
  static final class NotConstant extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient Position position;
    final boolean wasReported;

    NotConstant(Position position, boolean wasReported) {
      super(null, null, false, false);
      this.position = position;
      this.wasReported = wasReported;
    }

    NotConstant(Term term) {
      this(term.position(), term.type() == Special.INVALID);
    }
  }

  private Folder() {}

  /** The term as a literal, if those operands of its are literals and it can be one. */
  static Term simplify(Term term, Term... operands) {
    for (Term operand : operands) {
      if (!(operand instanceof Term.Literal)) {
        return term;
      }
    }
    if (!(term.type() instanceof Numeric) && term.type() != Special.SAMPLER) {
      return term;
    }
    try {
      return new Term.Literal(term.type(), number(term).bits(), term.position());
    } catch (NotConstant _) {
      return term;
    }
  }

  static Constant number(Term term) {
    return numbers(term).getFirst();
  }

  /** The string that a constant pointer points to, or null. */
  static @Nullable String text(Term pointer) {
    try {
      if (!(pointer.type() instanceof Pointer type)
          || type.target().bytes() != 1
          || !(fold(pointer).getFirst() instanceof Datum.Address(Symbol symbol, long start))) {
        return null;
      }
      NavigableMap<Long, Datum> content = symbol.content();
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      while (content != null
          && content.get(start + bytes.size()) instanceof Datum.Bits(Constant next)
          && next.bits() != 0) {
        bytes.write((int) next.bits());
      }
      return content == null ? null : bytes.toString(StandardCharsets.UTF_8);
    } catch (NotConstant _) {
      return null;
    }
  }

  /** An initialiser's scalars, by offset. */
  static NavigableMap<Long, Datum> content(Initialiser initialiser) {
    NavigableMap<Long, Datum> content = new TreeMap<>();
    for (Map.Entry<Long, Term> part : initialiser.parts().entrySet()) {
      Term value = part.getValue();
      long offset = part.getKey();
      if (value.type() instanceof Struct && value instanceof Term.Load(Place place)) {
        slice(place).forEach((at, datum) -> content.put(offset + at, datum));
      } else {
        List<Datum> components = fold(value);
        for (int i = 0; i < components.size(); i++) {
          content.put(offset + (long) i * value.type().ir().kind().bytes(), components.get(i));
        }
      }
    }
    return content;
  }

  private static List<Constant> numbers(Term term) {
    List<Constant> numbers = new ArrayList<>();
    for (Datum datum : fold(term)) {
      if (!(datum instanceof Datum.Bits(Constant value))) {
        throw new NotConstant(term);
      }
      numbers.add(value);
    }
    return numbers;
  }

  /** The numbers of a condition, in a form in which a half's negative zero is a zero. */
  private static List<Constant> tested(Term condition) {
    return numbers(Conversions.operand(condition, condition.type()));
  }

  /** One datum for each component. A pointer that points to no object is a long. */
  private static List<Datum> fold(Term term) {
    if (term.type() == Special.INVALID
        || term.type() == Special.VOID
        || term.type().isAggregate()) {
      throw new NotConstant(term);
    }
    return switch (term) {
      case Term.Literal literal ->
          each(term, _ -> new Constant(component(term.type()), literal.bits()));
      case Term.Load load -> read(load.place());
      case Term.AddressOf address -> List.of(address(address));
      case Term.Offset offset ->
          List.of(
              moved(
                  fold(offset.pointer()).getFirst(),
                  number(offset.index()).bits() * offset.stride()));
      case Term.Convert convert -> convert(convert);
      case Term.Reinterpret cast -> reinterpret(numbers(cast.operand()), term);
      case Term.Build build -> build.parts().stream().flatMap(part -> fold(part).stream()).toList();
      case Term.Swizzle swizzle -> pick(fold(swizzle.vector()), swizzle.components(), term.type());
      case Term.Binary binary -> binary(binary);
      case Term.Primitive negation when negation.op() == Arithmetic.FNEG -> {
        List<Constant> operand = numbers(negation.operands().getFirst());
        yield each(
            term, i -> Constants.evaluate(negation.op(), component(term.type()), operand.get(i)));
      }
      case Term.Compare compare -> {
        List<Constant> left = numbers(compare.swapped() ? compare.right() : compare.left());
        List<Constant> right = numbers(compare.swapped() ? compare.left() : compare.right());
        yield each(term, i -> truth(term, compare.op().holds(left.get(i), right.get(i))));
      }
      case Term.Not not -> {
        List<Constant> operand = tested(not.operand());
        yield each(term, i -> truth(term, Constants.isZero(operand.get(i))));
      }
      case Term.Logical logical -> logical(logical);
      case Term.Conditional conditional -> conditional(conditional);
      case Term.Sequence sequence -> {
        fold(sequence.first());
        yield fold(sequence.second());
      }
      default -> throw new NotConstant(term);
    };
  }

  private static Type component(CType type) {
    return type instanceof Pointer ? Type.I64 : type.ir().component();
  }

  private static List<Datum> each(Term result, IntFunction<Constant> component) {
    List<Datum> components = new ArrayList<>();
    for (int i = 0; i < result.type().ir().width(); i++) {
      components.add(new Datum.Bits(component.apply(i)));
    }
    return components;
  }

  private static Constant truth(Term result, boolean holds) {
    return new Constant(
        component(result.type()), !holds ? 0 : result.type() instanceof Vector ? -1 : 1);
  }

  /** The fourth of a vector of three is zero, as at run time. */
  private static List<Datum> pick(List<Datum> vector, List<Integer> components, CType result) {
    Datum zero = new Datum.Bits(Constant.zero(component(result)));
    return components.stream().map(i -> i < vector.size() ? vector.get(i) : zero).toList();
  }

  private static List<Datum> binary(Term.Binary binary) {
    List<Constant> left = numbers(binary.left());
    List<Constant> right = numbers(binary.right());
    return each(
        binary,
        i -> {
          Constant result = Constants.compute(binary.op(), left.get(i), right.get(i));
          if (result == null) {
            throw new NotConstant(binary);
          }
          return result;
        });
  }

  private static List<Datum> logical(Term.Logical logical) {
    List<Constant> left = tested(logical.left());
    boolean isSettled = left.size() == 1 && Constants.isZero(left.getFirst()) == logical.isAnd();
    List<Constant> right = isSettled && !logical.eager() ? left : tested(logical.right());
    return each(
        logical,
        i -> {
          boolean first = !Constants.isZero(left.get(i));
          return truth(logical, first == logical.isAnd() ? !Constants.isZero(right.get(i)) : first);
        });
  }

  private static List<Datum> conditional(Term.Conditional choice) {
    List<Constant> mask = tested(choice.condition());
    if (mask.size() == 1) {
      return fold(Constants.isZero(mask.getFirst()) ? choice.whenFalse() : choice.whenTrue());
    }
    List<Constant> whenTrue = numbers(choice.whenTrue());
    List<Constant> whenFalse = numbers(choice.whenFalse());
    return each(choice, i -> (mask.get(i).bits() < 0 ? whenTrue : whenFalse).get(i));
  }

  private static List<Datum> convert(Term.Convert convert) {
    if (convert.type() instanceof Pointer && convert.operand().type() instanceof Pointer) {
      return fold(convert.operand());
    }
    List<Constant> operand = numbers(convert.operand());
    Scalar from = asNumber(convert.operand().type());
    Scalar to = asNumber(convert.type());
    return each(convert, i -> Constants.convert(operand.get(i % operand.size()), from, to));
  }

  private static Scalar asNumber(CType type) {
    return type instanceof Numeric numeric
        ? numeric.element()
        : Scalar.integer(type.ir().kind().bits(), false);
  }

  private static List<Datum> reinterpret(List<Constant> source, Term result) {
    int size = source.getFirst().type().bytes();
    Type type = component(result.type());
    return each(
        result,
        i -> {
          long bits = 0;
          for (int at = (i + 1) * type.bytes() - 1; at >= i * type.bytes(); at--) {
            long whole = at / size < source.size() ? source.get(at / size).bits() : 0;
            bits = bits << 8 | ((whole >>> (at % size * 8)) & 0xff);
          }
          return new Constant(type, bits);
        });
  }

  private static Datum moved(Datum pointer, long bytes) {
    return switch (pointer) {
      case Datum.Address(Symbol symbol, long offset) -> new Datum.Address(symbol, offset + bytes);
      case Datum.Bits(Constant value) -> new Datum.Bits(Constant.i64(value.bits() + bytes));
    };
  }

  private static Datum address(Term.AddressOf term) {
    Datum address = locate(term.place());
    if (address instanceof Datum.Address(Symbol symbol, long _)
        && symbol.qualifiers().space() != Space.CONSTANT) {
      throw new NotConstant(term);
    }
    return address;
  }

  private static Datum locate(Place place) {
    return switch (place) {
      case Place.Named named -> new Datum.Address(named.symbol(), 0);
      case Place.Temporary temporary -> {
        Symbol copy =
            new Symbol("", place.type(), Qualifiers.NONE.plus(true, false), place.position());
        copy.initialise(content(temporary.initialiser()));
        yield new Datum.Address(copy, 0);
      }
      case Place.Target target -> fold(target.pointer()).getFirst();
      case Place.Member member -> moved(locate(member.base()), member.offset());
      case Place.Element element ->
          moved(locate(element.base()), number(element.index()).bits() * element.type().bytes());
      case Place.Components _ -> throw new NotConstant(place.position(), false);
    };
  }

  /** The content of a constant object, by offset from its start. */
  private static NavigableMap<Long, Datum> slice(Place place) {
    if (locate(place) instanceof Datum.Address(Symbol symbol, long start)
        && symbol.qualifiers().isReadOnly()
        && !symbol.qualifiers().isVolatile()
        && symbol.content() != null
        && start >= 0
        && start <= symbol.type().bytes() - place.type().bytes()) {
      NavigableMap<Long, Datum> content = symbol.content();
      Map.Entry<Long, Datum> before = content.lowerEntry(start);
      if (before == null || before.getKey() + bytes(before.getValue()) <= start) {
        NavigableMap<Long, Datum> slice = new TreeMap<>();
        content
            .subMap(start, start + place.type().bytes())
            .forEach((at, datum) -> slice.put(at - start, datum));
        return slice;
      }
    }
    throw new NotConstant(place.position(), false);
  }

  private static int bytes(Datum datum) {
    return datum instanceof Datum.Bits(Constant value) ? value.type().bytes() : Long.BYTES;
  }

  /** Reads an object as it was written: a union's other members are not constant. */
  private static List<Datum> read(Place place) {
    if (place instanceof Place.Components components) {
      return pick(read(components.base()), components.components(), place.type());
    }
    NavigableMap<Long, Datum> slice = slice(place);
    Type type = component(place.type());
    List<Datum> components = new ArrayList<>();
    for (long at = 0; at < place.type().ir().bytes(); at += type.bytes()) {
      Datum datum =
          Objects.requireNonNullElse(slice.remove(at), new Datum.Bits(Constant.zero(type)));
      if (bytes(datum) != type.bytes()) {
        throw new NotConstant(place.position(), false);
      }
      components.add(
          datum instanceof Datum.Bits(Constant value)
              ? new Datum.Bits(new Constant(type, value.bits()))
              : datum);
    }
    if (!slice.isEmpty()) {
      throw new NotConstant(place.position(), false);
    }
    return components;
  }
}
