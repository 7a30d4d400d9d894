package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Remark;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Array;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Struct;
import java.util.List;

/** Loads, stores, and the copies and fills that are made of them. */
final class Memory {
  /** An array of more elements than this is walked by a loop. */
  private static final int UNROLLED_ELEMENTS = 32;

  /** Visits one scalar, vector or pointer of an object. */
  private interface Leaf {
    /** {@code addresses} has the leaf's place in each of the objects that are being walked. */
    void visit(List<Address> addresses, Type type);

    /** The visitor of a union's pieces, which its current member need not cover. */
    default Leaf inUnion() {
      return this;
    }
  }

  private final Builder out;

  Memory(Builder out) {
    this.out = out;
  }

  Value load(Address from, Type type) {
    return out.emit(new Op.Load(from.space(), alignment(from, type)), type, from.pointer());
  }

  void store(Address to, Value value) {
    out.emit(new Op.Store(to.space(), alignment(to, value.type())), Type.VOID, to.pointer(), value);
  }

  private static int alignment(Address address, Type type) {
    return Math.min(
        address.alignment(), type.width() == 3 ? 4 * type.kind().bytes() : type.bytes());
  }

  Address offset(Address base, long bytes) {
    return bytes == 0 ? base : moved(base, Constant.i64(bytes), bytes);
  }

  /** The address {@code index} strides on. */
  Address index(Address base, Value index, long stride) {
    if (index instanceof Constant known) {
      return offset(base, known.bits() * stride);
    }
    return moved(base, stride == 1 ? index : out.compute(Arithmetic.MUL, index, stride), stride);
  }

  private Address moved(Address base, Value bytes, long multipleOf) {
    int alignment = (int) Long.lowestOneBit(base.alignment() | multipleOf);
    return new Address(out.pointerAdd(base.pointer(), bytes), base.space(), alignment);
  }

  void copy(Address to, Address from, CType type) {
    Leaf mayBePadding =
        (at, leaf) ->
            store(at.getFirst(), out.emit(Remark.Plain.PADDING, leaf, load(at.getLast(), leaf)));
    walk(
        List.of(to, from),
        type,
        new Leaf() {
          @Override
          public void visit(List<Address> at, Type leaf) {
            store(at.getFirst(), load(at.getLast(), leaf));
          }

          @Override
          public Leaf inUnion() {
            return to.space() == Space.GLOBAL ? mayBePadding : this;
          }
        });
  }

  void zero(Address to, CType type) {
    walk(List.of(to), type, (at, leaf) -> store(at.getFirst(), Constant.zero(leaf)));
  }

  private void walk(List<Address> objects, CType type, Leaf leaf) {
    switch (type) {
      case Struct union when union.isUnion() -> {
        long size = Math.min(largestScalar(union), Long.lowestOneBit(union.bytes() | 8));
        walk(
            objects,
            new Array(Scalar.integer(8 * (int) size, false), union.bytes() / size),
            leaf.inUnion());
      }
      case Struct struct -> {
        for (Struct.Field field : struct.fields()) {
          walk(index(objects, Constant.i64(field.offset()), 1), field.type(), leaf);
        }
      }
      case Array array when leaves(array) > UNROLLED_ELEMENTS && array.length() > 1 ->
          loop(objects, array, leaf);
      case Array array -> {
        for (long i = 0; i < array.length() && array.bytes() > 0; i++) {
          walk(index(objects, Constant.i64(i), array.element().bytes()), array.element(), leaf);
        }
      }
      default -> leaf.visit(objects, type.ir());
    }
  }

  private List<Address> index(List<Address> objects, Value index, long stride) {
    return objects.stream().map(object -> index(object, index, stride)).toList();
  }

  private void loop(List<Address> objects, Array array, Leaf leaf) {
    Parameter counter = new Parameter("element", Type.I64);
    Label head = new Label("each", counter);
    Label end = new Label("done");
    Runnable body =
        () -> {
          out.when(
              out.compare(Comparison.SLE, Constant.i64(array.length()), counter),
              () -> out.jump(end));
          walk(index(objects, counter, array.element().bytes()), array.element(), leaf);
          out.jump(head, out.compute(Arithmetic.ADD, counter, 1));
        };
    out.block(end, () -> out.loop(head, List.of(Constant.i64(0)), Loop.NO_HINT, body));
  }

  private static long leaves(CType type) {
    return switch (type) {
      case Array array -> Math.max(array.length(), 0) * leaves(array.element());
      case Struct struct -> struct.fields().stream().mapToLong(field -> leaves(field.type())).sum();
      default -> 1;
    };
  }

  /** A union is copied in pieces of this size, which are most likely to be whole members. */
  private static long largestScalar(CType type) {
    return type.innermost() instanceof Struct struct
        ? struct.fields().stream().mapToLong(field -> largestScalar(field.type())).max().orElse(1)
        : type.innermost().ir().kind().bytes();
  }
}
