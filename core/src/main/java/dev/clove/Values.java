package dev.clove;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.clove.compiler.runtime.Halves;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lays Java values out as OpenCL types, in little-endian order, and refuses those that do not fit.
 */
final class Values {
  private Values() {}

  /** Whether memory of one type may be used as the other without saying so. */
  static boolean interchangeable(DataType one, DataType other) {
    DataType left = innermost(one);
    DataType right = innermost(other);
    if (left instanceof Scalar a && right instanceof Scalar b) {
      return a.carrier() == b.carrier();
    }
    if (left instanceof DataType.Struct && right instanceof DataType.Struct) {
      return left.bytes() == right.bytes();
    }
    return true;
  }

  private static DataType innermost(DataType type) {
    return switch (type) {
      case DataType.Vector vector -> vector.scalar();
      case DataType.Array array -> innermost(array.element());
      case Scalar _, DataType.Struct _, DataType.Opaque _ -> type;
    };
  }

  static byte[] encode(DataType type, @Nullable Object value) {
    if (type instanceof DataType.Opaque && type.bytes() == 0) {
      return asItIs(value);
    }
    var bytes = new byte[Math.toIntExact(type.bytes())];
    put(bytes, 0, type, value);
    return bytes;
  }

  /** With no layout to go by, a value keeps its Java type, and the driver checks its size. */
  private static byte[] asItIs(@Nullable Object value) {
    return switch (value) {
      case MemorySegment raw -> raw.toArray(JAVA_BYTE);
      case Byte _ -> encode(Scalar.CHAR, value);
      case Short _ -> encode(Scalar.SHORT, value);
      case Integer _ -> encode(Scalar.INT, value);
      case Long _ -> encode(Scalar.LONG, value);
      case Float _ -> encode(Scalar.FLOAT, value);
      case Double _ -> encode(Scalar.DOUBLE, value);
      case null, default -> throw expected("a number or a MemorySegment of its bytes", value);
    };
  }

  private static void put(byte[] bytes, int at, DataType type, @Nullable Object value) {
    if (value instanceof MemorySegment raw) {
      if (raw.byteSize() != type.bytes()) {
        throw expected(type.bytes() + " bytes", value);
      }
      MemorySegment.copy(raw, JAVA_BYTE, 0, bytes, at, (int) type.bytes());
      return;
    }
    switch (type) {
      case Scalar scalar -> putBits(bytes, at, scalar, bits(scalar, value));
      case DataType.Vector(Scalar scalar, int width) -> putAll(bytes, at, scalar, width, value);
      case DataType.Array(DataType element, long length) ->
          putAll(bytes, at, element, length, value);
      case DataType.Struct struct -> putMembers(bytes, at, struct, members(value));
      case DataType.Opaque _ -> throw expected("a MemorySegment of its bytes", value);
    }
  }

  private static void putBits(byte[] bytes, int at, Scalar type, long bits) {
    for (int index = 0; index < type.bytes(); index++) {
      bytes[at + index] = (byte) (bits >>> (8 * index));
    }
  }

  private static long bits(Scalar type, @Nullable Object value) {
    if (type.isFloatingPoint()) {
      return floatBits(type, value);
    }
    return switch (value) {
      case Character character -> inRange(type, character);
      case Boolean truth -> truth ? 1 : 0;
      case BigInteger big when big.bitLength() < 64 -> inRange(type, big.longValue());
      case BigInteger big when type == Scalar.ULONG && big.signum() > 0 && big.bitLength() == 64 ->
          big.longValue();
      case BigInteger big -> throw outOfRange(type, big);
      case Number number when isInteger(number) -> inRange(type, number.longValue());
      case null, default -> throw expected("an integer", value);
    };
  }

  private static long inRange(Scalar type, long value) {
    int spare = 64 - 8 * (int) type.bytes();
    boolean fits =
        type.isUnsigned()
            ? value >= 0 && value << spare >>> spare == value
            : value << spare >> spare == value;
    if (!fits) {
      throw outOfRange(type, BigInteger.valueOf(value));
    }
    return value;
  }

  private static IllegalArgumentException outOfRange(Scalar type, BigInteger value) {
    int bits = 8 * (int) type.bytes();
    BigInteger limit = BigInteger.ONE.shiftLeft(type.isUnsigned() ? bits : bits - 1);
    return new IllegalArgumentException(
        "%s is outside the range of %s, %s to %s"
            .formatted(
                value,
                type,
                type.isUnsigned() ? BigInteger.ZERO : limit.negate(),
                limit.subtract(BigInteger.ONE)));
  }

  private static long floatBits(Scalar type, @Nullable Object value) {
    if (!(value instanceof Number number)) {
      throw expected("a number", value);
    }
    double stored =
        switch (type) {
          case HALF -> Float.float16ToFloat(Halves.nearest(number.doubleValue()));
          case FLOAT -> number.floatValue();
          default -> number.doubleValue();
        };
    if (Double.isInfinite(stored) && Double.isFinite(number.doubleValue())) {
      throw new IllegalArgumentException(number + " is outside the range of " + type);
    }
    if (isInteger(number) && !isExactly(stored, number)) {
      throw new IllegalArgumentException(type + " cannot hold the integer " + number + " exactly");
    }
    return switch (type) {
      case HALF -> Halves.nearest(number.doubleValue());
      case FLOAT -> Float.floatToRawIntBits(number.floatValue());
      default -> Double.doubleToRawLongBits(stored);
    };
  }

  private static boolean isInteger(Number number) {
    return number instanceof Integer
        || number instanceof Long
        || number instanceof Short
        || number instanceof Byte
        || number instanceof BigInteger;
  }

  private static boolean isExactly(double stored, Number integer) {
    return Math.abs(stored) < 0x1p53
        ? (long) stored == integer.longValue()
        : Double.isFinite(stored)
            && new BigDecimal(stored).compareTo(new BigDecimal(integer.toString())) == 0;
  }

  private static void putAll(
      byte[] bytes, int at, DataType element, long length, @Nullable Object value) {
    List<?> items =
        switch (value) {
          case List<?> list -> list;
          case Object[] array -> Arrays.asList(array);
          case Object array when array.getClass().isArray() -> primitives(array, element);
          case null, default -> throw expected("an array or a list of " + length, value);
        };
    if (items.size() != length) {
      throw new IllegalArgumentException("expected " + length + " values, got " + items.size());
    }
    int offset = at;
    for (Object item : items) {
      put(bytes, offset, element, item);
      offset += (int) element.bytes();
    }
  }

  /** An array holds the bits of unsigned and half values of its own width, as for a buffer. */
  private static List<Object> primitives(Object array, DataType element) {
    return new AbstractList<>() {
      @Override
      public int size() {
        return java.lang.reflect.Array.getLength(array);
      }

      @Override
      public Object get(int index) {
        Object item = java.lang.reflect.Array.get(array, index);
        return switch (item) {
          case Byte bits when element == Scalar.UCHAR -> Unsigned.of(bits.byteValue());
          case Short bits when element == Scalar.USHORT -> Unsigned.of(bits.shortValue());
          case Short bits when element == Scalar.HALF -> Float.float16ToFloat(bits);
          case Integer bits when element == Scalar.UINT -> Unsigned.of(bits.intValue());
          case Long bits when element == Scalar.ULONG -> Unsigned.of(bits.longValue());
          default -> item;
        };
      }
    };
  }

  private static Map<?, ?> members(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map;
    }
    if (!(value instanceof Record)) {
      throw expected("a record, a Map or a MemorySegment", value);
    }
    var members = new LinkedHashMap<String, @Nullable Object>();
    for (RecordComponent component : value.getClass().getRecordComponents()) {
      Method accessor = component.getAccessor();
      accessor.trySetAccessible();
      try {
        members.put(component.getName(), accessor.invoke(value));
      } catch (IllegalAccessException | InvocationTargetException closed) {
        throw new IllegalArgumentException(
            "cannot read %s: its module must open package %s to dev.clove.core"
                .formatted(value.getClass().getName(), value.getClass().getPackageName()),
            closed);
      }
    }
    return members;
  }

  /** Every member needs a value, except one that shares its bytes with another, as in a union. */
  private static void putMembers(byte[] bytes, int at, DataType.Struct struct, Map<?, ?> members) {
    for (Object name : members.keySet()) {
      if (struct.fields().stream().noneMatch(field -> field.name().equals(name))) {
        throw new IllegalArgumentException(
            "%s has no member '%s'; it has %s"
                .formatted(
                    struct,
                    name,
                    struct.fields().stream()
                        .map(DataType.Field::name)
                        .collect(Collectors.joining(", "))));
      }
    }
    for (DataType.Field field : struct.fields()) {
      boolean given = members.containsKey(field.name());
      boolean covered =
          struct.fields().stream()
              .anyMatch(other -> members.containsKey(other.name()) && overlap(field, other));
      if (given == covered) {
        throw new IllegalArgumentException(
            "member '%s' of %s %s"
                .formatted(
                    field.name(),
                    struct,
                    given ? "shares its bytes with another that has a value" : "has no value"));
      }
      if (given) {
        putMember(bytes, at, field, members.get(field.name()));
      }
    }
  }

  private static void putMember(
      byte[] bytes, int at, DataType.Field field, @Nullable Object value) {
    try {
      put(bytes, at + (int) field.offset(), field.type(), value);
    } catch (IllegalArgumentException wrong) {
      throw new IllegalArgumentException(
          "member '" + field.name() + "': " + wrong.getMessage(), wrong);
    }
  }

  private static boolean overlap(DataType.Field one, DataType.Field other) {
    return one != other
        && one.offset() < other.offset() + other.type().bytes()
        && other.offset() < one.offset() + one.type().bytes();
  }

  static IllegalArgumentException expected(String what, @Nullable Object value) {
    String got =
        switch (value) {
          case null -> "null";
          case Buffer _, Image _, Local _ -> value.toString();
          case MemorySegment raw -> raw.byteSize() + " bytes";
          case Number _ -> "the " + value.getClass().getSimpleName() + " " + value;
          case List<?> _ -> "a List";
          case Map<?, ?> _ -> "a Map";
          default -> "a " + value.getClass().getSimpleName();
        };
    return new IllegalArgumentException("expected " + what + ", got " + got);
  }
}
