package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A run of a variable's bytes that overlapping accesses share, held as {@code count} values of one
 * type. An access of another type is put together from their bytes, little-endian.
 *
 * @param firstSlot the number of the first value, among all that are promoted
 */
record Cells(String name, long start, Type type, int count, int firstSlot) {
  /** The cells for accesses that are sorted by offset, or null if they pun a pointer. */
  static @Nullable Cells of(String name, List<Accesses.Access> accesses, long end, int firstSlot) {
    Accesses.Access first = accesses.getFirst();
    long start = offset(first);
    Type covering = null;
    long sizes = Long.BYTES;
    for (Accesses.Access access : accesses) {
      Type type = access.type();
      boolean pointer = type.kind() == Kind.POINTER || first.type().kind() == Kind.POINTER;
      if (pointer && !(type.equals(first.type()) && offset(access) == start)) {
        return null;
      }
      if (covering == null && type.bytes() == end - start) {
        covering = type;
      }
      sizes |= type.kind().bytes() | (offset(access) - start);
    }
    if (covering != null) {
      return new Cells(name, start, covering, 1, firstSlot);
    }
    int bytes = (int) Long.lowestOneBit(sizes);
    Kind kind =
        first.type().kind().bytes() == bytes ? first.type().kind() : Kind.integer(8 * bytes);
    return new Cells(name, start, Type.of(kind), (int) ((end - start) / bytes), firstSlot);
  }

  static long offset(Accesses.Access access) {
    return ((Constant) access.offset()).bits();
  }

  /** The slot that holds this byte of the variable. */
  int slotAt(long offset) {
    return firstSlot + (int) ((offset - start) / type.bytes());
  }

  /** Whether an access of this type replaces all of every cell that it touches. */
  boolean isReplacedBy(Type access) {
    return access.bytes() >= type.bytes();
  }

  /** What a load gives, from the values of all slots. */
  Value read(Builder out, List<Value> slots, long offset, Type wanted) {
    if (hasShape(wanted)) {
      return out.bitcast(slots.get(slotAt(offset)), wanted.kind());
    }
    Kind kind = wanted.kind();
    List<Value> components = new ArrayList<>();
    for (int i = 0; i < wanted.width(); i++) {
      long at = offset + (long) i * kind.bytes();
      Value component = null;
      for (int slot = slotAt(at); slot <= slotAt(at + kind.bytes() - 1); slot++) {
        Value part = overlap(out, slots.get(slot), startOf(slot), kind, at);
        component = component == null ? part : out.compute(Arithmetic.OR, component, part);
      }
      components.add(out.bitcast(Objects.requireNonNull(component), kind));
    }
    return out.build(components);
  }

  /** What a slot holds after {@code value} is stored at {@code offset}. */
  Value write(Builder out, int slot, Value old, long offset, Value value) {
    Kind kind = type.kind();
    if (hasShape(value.type())) {
      return out.bitcast(value, kind);
    }
    List<Value> components = new ArrayList<>();
    for (int i = 0; i < type.width(); i++) {
      long at = startOf(slot) + (long) i * kind.bytes();
      long from = Math.max(0, offset - at);
      long to = Math.min(kind.bytes(), offset + value.type().bytes() - at);
      Value component = from < to ? overlap(out, value, offset, kind, at) : out.extract(old, i);
      if (from < to && to - from < kind.bytes()) {
        long replaced = ((1L << (8 * (to - from))) - 1) << (8 * from);
        Value kept = out.compute(Arithmetic.AND, bits(out, out.extract(old, i)), ~replaced);
        component = out.compute(Arithmetic.OR, kept, component);
      }
      components.add(out.bitcast(component, kind));
    }
    return out.build(components);
  }

  private boolean hasShape(Type access) {
    return access.width() == type.width() && access.kind().bits() == type.kind().bits();
  }

  private long startOf(int slot) {
    return start + (long) (slot - firstSlot) * type.bytes();
  }

  /**
   * The bytes of {@code source}, which lies at {@code from}, that fall in a scalar at {@code at}: a
   * whole component if there is just such a one, or else an integer whose other bytes are zero.
   */
  private static Value overlap(Builder out, Value source, long from, Kind kind, long at) {
    int size = source.type().kind().bytes();
    Kind integer = Kind.integer(kind.bits());
    Value result = Constant.zero(Type.of(integer));
    for (int i = 0; i < source.type().width(); i++) {
      long shift = from + (long) i * size - at;
      if (shift == 0 && size == kind.bytes()) {
        return out.extract(source, i);
      }
      if (shift > -size && shift < kind.bytes()) {
        Value part = bits(out, out.extract(source, i));
        part = out.compute(Arithmetic.SHR, part, 8 * Math.max(0, -shift));
        part =
            out.compute(Arithmetic.SHL, out.resize(part, integer, false), 8 * Math.max(0, shift));
        result = out.compute(Arithmetic.OR, result, part);
      }
    }
    return result;
  }

  private static Value bits(Builder out, Value value) {
    return out.bitcast(value, Kind.integer(value.type().kind().bits()));
  }
}
