package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Converts values, by value and by their bits. */
final class Casts {
  private final Builder out;

  Casts(Builder out) {
    this.out = out;
  }

  /** Whether each component differs from zero. */
  Value isNonZero(Value value) {
    Type type = value.type();
    return out.compare(
        type.kind().isFloat() ? Comparison.FNE : Comparison.NE, value, Constant.zero(type));
  }

  /** Components by number. One that the vector does not have is zero. */
  Value swizzle(Value vector, List<Integer> components) {
    List<Value> picked = new ArrayList<>();
    for (int component : components) {
      picked.add(
          component < vector.type().width()
              ? out.extract(vector, component)
              : Constant.zero(vector.type().component()));
    }
    return out.build(picked);
  }

  Value convert(Value value, CType from, CType to) {
    Type target = to.ir();
    if (value.type().width() != target.width()) {
      return out.splat(value, target.width());
    }
    Kind source = value.type().kind();
    Kind kind = target.kind();
    if (source == kind) {
      return value;
    }
    if (source == Kind.POINTER) {
      return out.resize(out.convert(Conversion.POINTER_TO_INTEGER, value, Kind.I64), kind, false);
    }
    boolean isSigned = from instanceof Numeric numeric && numeric.element().isSigned();
    if (kind == Kind.POINTER) {
      return out.convert(
          Conversion.INTEGER_TO_POINTER, out.resize(value, Kind.I64, isSigned), kind);
    }
    if (source.isFloat()) {
      return kind.isFloat()
          ? out.convert(Conversion.FLOAT_RESIZE, value, kind)
          : truncate(value, ((Numeric) to).element());
    }
    if (!kind.isFloat()) {
      return out.resize(value, kind, isSigned);
    }
    return source.bits() < 32
        ? out.convert(Conversion.SIGNED_TO_FLOAT, out.resize(value, Kind.I32, isSigned), kind)
        : out.convert(
            isSigned ? Conversion.SIGNED_TO_FLOAT : Conversion.UNSIGNED_TO_FLOAT, value, kind);
  }

  private Value truncate(Value real, Scalar to) {
    return to.bits() < 32
        ? out.resize(out.convert(Conversion.FLOAT_TO_SIGNED, real, Kind.I32), to.kind(), true)
        : out.convert(
            to.isSigned() ? Conversion.FLOAT_TO_SIGNED : Conversion.FLOAT_TO_UNSIGNED,
            real,
            to.kind());
  }

  /** The same bytes as another type, little-endian. */
  Value reinterpret(Value value, Type to) {
    if (value.type().width() == to.width()) {
      return out.bitcast(value, to.kind());
    }
    int sourceBits = value.type().kind().bits();
    int targetBits = to.kind().bits();
    Value source = out.bitcast(value, Kind.integer(sourceBits));
    Kind kind = Kind.integer(targetBits);
    List<Value> components = new ArrayList<>();
    for (int i = 0; i < to.width(); i++) {
      Value component = null;
      for (int bit = 0; bit < targetBits; bit += sourceBits) {
        int at = i * targetBits + bit;
        Value piece = swizzle(source, List.of(at / sourceBits));
        piece =
            shift(
                Arithmetic.SHL,
                out.resize(shift(Arithmetic.SHR, piece, at % sourceBits), kind, false),
                bit);
        component = component == null ? piece : out.compute(Arithmetic.OR, component, piece);
      }
      components.add(Objects.requireNonNull(component));
    }
    return out.bitcast(out.build(components), to.kind());
  }

  private Value shift(Arithmetic op, Value value, int count) {
    return count == 0 ? value : out.compute(op, value, count);
  }
}
