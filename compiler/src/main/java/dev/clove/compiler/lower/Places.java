package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Remark;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.Initialiser;
import dev.clove.compiler.typed.Place;
import dev.clove.compiler.typed.Qualifiers;
import dev.clove.compiler.typed.Symbol;
import dev.clove.compiler.typed.Term;
import java.util.Map;

/** Lowers objects: their addresses, reads, writes and first values. */
final class Places {
  /** {@code CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE}. */
  private static final Constant BOTH_FENCES = Constant.i32(3);

  private final Frame frame;
  private final Builder out;

  Places(Frame frame, Builder out) {
    this.frame = frame;
    this.out = out;
  }

  /** Where the object is. For components that is where their whole vector is. */
  Address address(Place place) {
    return address(place, true);
  }

  /** An address that is not {@code accessed} may lie past the end of an inner array. */
  Address address(Place place, boolean accessed) {
    return switch (place) {
      case Place.Named named -> {
        frame.at(named.position());
        yield frame.address(named.symbol());
      }
      case Place.Temporary temporary -> {
        initialise(temporary.symbol(), temporary.initialiser());
        yield frame.address(temporary.symbol());
      }
      case Place.Target target -> {
        Qualifiers qualifiers = target.qualifiers();
        int alignment = Math.min(qualifiers.alignmentOf(target.type()), target.type().alignment());
        yield new Address(frame.terms.value(target.pointer()), qualifiers.space(), alignment);
      }
      case Place.Member member -> {
        Address base = address(member.base(), accessed);
        frame.at(member.position());
        yield frame.memory.offset(base, member.offset());
      }
      case Place.Element element -> {
        Address base = address(element.base(), accessed);
        Value index = frame.terms.value(element.index());
        frame.at(element.position());
        Address address = frame.memory.index(base, index, element.type().bytes());
        yield accessed ? subscripted(address, element.base(), index) : address;
      }
      case Place.Components components -> address(components.base(), accessed);
    };
  }

  /** A whole variable has its own bounds, and an array of one element may stand for any length. */
  private Address subscripted(Address element, Place base, Value index) {
    if (!(base.type() instanceof CType.Array array)
        || base instanceof Place.Named
        || array.length() <= 1
        || (index instanceof Constant known
            && known.bits() >= 0
            && known.bits() < array.length())) {
      return element;
    }
    Value pointer =
        out.emit(new Remark.Subscript(array.length()), Type.POINTER, element.pointer(), index);
    return new Address(pointer, element.space(), element.alignment());
  }

  /** One component of a shared vector is read alone, since other work-items may own the rest. */
  Value load(Place place, Address address) {
    frame.at(place.position());
    refresh(place);
    if (!(place instanceof Place.Components swizzle)) {
      return frame.memory.load(address, place.type().ir());
    }
    Type whole = swizzle.base().type().ir();
    int first = swizzle.components().getFirst();
    if (swizzle.components().size() == 1
        && first < whole.width()
        && address.space() != Space.PRIVATE) {
      return frame.memory.load(
          frame.memory.offset(address, (long) first * whole.kind().bytes()), whole.component());
    }
    return frame.casts.swizzle(frame.memory.load(address, whole), swizzle.components());
  }

  /** Before a read: a fence makes the optimiser forget what shared volatile memory holds. */
  void refresh(Place place) {
    Qualifiers qualifiers = place.qualifiers();
    Space space = qualifiers.space();
    if (qualifiers.isVolatile() && (space == Space.LOCAL || space == Space.GLOBAL)) {
      out.emit(Op.Synchronise.FENCE, Type.VOID, BOTH_FENCES);
    }
  }

  void store(Place place, Address address, Value value) {
    frame.at(place.position());
    if (!(place instanceof Place.Components swizzle)) {
      frame.memory.store(address, value);
      return;
    }
    Type whole = swizzle.base().type().ir();
    for (int i = 0; i < swizzle.components().size(); i++) {
      long component = swizzle.components().get(i);
      if (component < whole.width()) {
        frame.memory.store(
            frame.memory.offset(address, component * whole.kind().bytes()), out.extract(value, i));
      }
    }
  }

  /** Evaluates a term of any type into an object. */
  void assign(Address to, Term value) {
    if (value.type().isAggregate()) {
      Address from = frame.terms.aggregate(value);
      frame.at(value.position());
      frame.memory.copy(to, from, value.type());
    } else {
      frame.memory.store(to, frame.terms.value(value));
    }
  }

  /** Evaluates an aggregate into a private object of its own. */
  Address copyOf(Term value) {
    frame.at(value.position());
    Address copy = frame.address(frame.temporary("copy", value.type()));
    assign(copy, value);
    return copy;
  }

  void initialise(Symbol symbol, Initialiser initialiser) {
    frame.at(symbol.position());
    if (symbol.storage() != Space.PRIVATE) {
      return;
    }
    Address object = frame.address(symbol);
    long covered = 0;
    for (Map.Entry<Long, Term> part : initialiser.parts().entrySet()) {
      if (part.getKey() <= covered) {
        covered = Math.max(covered, part.getKey() + part.getValue().type().bytes());
      }
    }
    if (covered < symbol.type().bytes()) {
      frame.memory.zero(object, symbol.type());
    }
    initialiser
        .parts()
        .forEach((offset, value) -> assign(frame.memory.offset(object, offset), value));
  }
}
