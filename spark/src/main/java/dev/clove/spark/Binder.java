package dev.clove.spark;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.clove.DataType;
import dev.clove.Parameter;
import dev.clove.Scalar;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of a {@link DatasetKernel} against its parameters, on the driver. */
final class Binder {
  private final DatasetKernel.Signature kernel;
  private final Columns columns;
  private final List<@Nullable Object> arguments;

  /** For each field that has offsets, the position of their argument. */
  private final Map<Integer, Integer> families = new HashMap<>();

  Binder(DatasetKernel.Signature kernel, Columns columns, @Nullable Object[] arguments) {
    this.kernel = kernel;
    this.columns = columns;
    this.arguments = Arrays.<@Nullable Object>asList(arguments);
  }

  List<Slot> bind() {
    List<Parameter> parameters = kernel.parameters();
    if (parameters.size() != arguments.size()) {
      throw new IllegalArgumentException(
          "kernel '%s' takes the arguments %s, but got %s"
              .formatted(
                  kernel.name(),
                  parameters.stream().map(Parameter::name).toList(),
                  arguments.size()));
    }
    for (int position = 0; position < arguments.size(); position++) {
      if (arguments.get(position) instanceof Argument argument
          && argument.role instanceof Argument.Offsets(List<Column> members)) {
        for (Column member : members) {
          Integer earlier = families.putIfAbsent(columns.input(member).field(), position);
          if (earlier != null
              && !(arguments.get(earlier) instanceof Argument first
                  && first.role.equals(argument.role))) {
            throw new IllegalArgumentException(
                label(parameters.get(position))
                    + "the column '%s' has offsets already: name all that share them in one call"
                        .formatted(member));
          }
        }
      }
    }
    List<Slot> slots = new ArrayList<>();
    for (Parameter parameter : parameters) {
      try {
        slots.add(bind(parameter, arguments.get(slots.size())));
      } catch (IllegalArgumentException wrong) {
        throw new IllegalArgumentException(label(parameter) + wrong.getMessage(), wrong);
      }
    }
    checkOffsets(slots);
    return List.copyOf(slots);
  }

  private String label(Parameter parameter) {
    return "kernel '%s', parameter '%s' (%s): "
        .formatted(kernel.name(), parameter.name(), parameter.spelling());
  }

  private Slot bind(Parameter parameter, @Nullable Object argument) {
    return switch (parameter) {
      case Parameter.OfValue value -> value(value.type(), argument);
      case Parameter.OfPointer pointer when pointer.space() != Parameter.Space.LOCAL ->
          pointer(pointer, argument);
      case Parameter.OfPointer pointer -> {
        if (argument instanceof Argument given
            && given.role instanceof Argument.LocalMemory(long elements)) {
          yield new Slot.LocalMemory(elements * pointer.element().bytes());
        }
        throw expected("Argument.local(elements)", argument);
      }
      case Parameter.OfImage _, Parameter.OfSampler _ ->
          throw new IllegalArgumentException("a Dataset has no images");
    };
  }

  private static Slot value(DataType type, @Nullable Object argument) {
    return switch (argument) {
      case Argument given when given.role instanceof Argument.RowCount && isIndex(type) ->
          new Slot.RowCount();
      case Argument _, Column _ -> throw expected("one " + type + " for all rows", argument);
      case null -> throw expected("one " + type + " for all rows", null);
      default -> new Slot.Value(type.encode(argument).toArray(JAVA_BYTE));
    };
  }

  private static boolean isIndex(DataType type) {
    return type instanceof Scalar scalar && !scalar.isFloatingPoint() && scalar.bytes() >= 4;
  }

  private Slot pointer(Parameter.OfPointer pointer, @Nullable Object argument) {
    return switch (argument) {
      case null -> new Slot.NullPointer();
      case Column column -> input(pointer, column, 0);
      case Argument given -> special(pointer, given);
      case MemorySegment bytes -> table(pointer, null, bytes);
      case byte[] values -> table(pointer, Scalar.CHAR, MemorySegment.ofArray(values));
      case short[] values -> table(pointer, Scalar.SHORT, MemorySegment.ofArray(values));
      case int[] values -> table(pointer, Scalar.INT, MemorySegment.ofArray(values));
      case long[] values -> table(pointer, Scalar.LONG, MemorySegment.ofArray(values));
      case float[] values -> table(pointer, Scalar.FLOAT, MemorySegment.ofArray(values));
      case double[] values -> table(pointer, Scalar.DOUBLE, MemorySegment.ofArray(values));
      default -> throw expected("a Column, a result or a primitive array", argument);
    };
  }

  private Slot table(Parameter.OfPointer pointer, @Nullable Scalar type, MemorySegment bytes) {
    if (type != null
        && (pointer.element() instanceof Scalar || pointer.element() instanceof DataType.Vector)
        && !sqlType(type).equals(sqlType(scalar(pointer)))) {
      throw new IllegalArgumentException(
          "expected an array of " + scalar(pointer) + ", got one of " + type);
    }
    return new Slot.Table(columns.broadcast(bytes.toArray(JAVA_BYTE)), !pointer.readOnly());
  }

  private Slot special(Parameter.OfPointer pointer, Argument argument) {
    return switch (argument.role) {
      case Argument.Fixed(Column column, int length) -> input(pointer, column, length);
      case Argument.Result(String name) ->
          result(pointer, name, width(pointer) == 1 ? new Slot.Single() : fixed(pointer, 0));
      case Argument.FixedResult(String name, int length) ->
          result(pointer, name, fixed(pointer, length));
      case Argument.RaggedResult(String name, Column like) ->
          result(pointer, name, ragged(pointer, columns.input(like)));
      case Argument.Updated(String name, Column column, int length) -> {
        Slot.Data read = input(writable(pointer, name), column, length);
        yield new Slot.Data(
            read.label(), read.scalar(), read.shape(), read.type(), read.input(), name);
      }
      case Argument.Offsets(List<Column> members) when isIndex(pointer.element()) ->
          new Slot.Offsets(family(columns.input(members.getFirst())), scalar(pointer));
      case Argument.Offsets _ ->
          throw new IllegalArgumentException(argument + " need a pointer to int or long");
      case Argument.RowCount _, Argument.LocalMemory _ ->
          throw expected("a Column, a result or a primitive array", argument);
    };
  }

  /** The length is 0 if none was given. */
  private Slot.Data input(Parameter.OfPointer pointer, Column column, int length) {
    Slot.Input input = columns.input(column);
    var element =
        input.type() instanceof ArrayType array
            ? array.elementType()
            : input.type().equals(DataTypes.BinaryType) ? DataTypes.ByteType : input.type();
    boolean isArray = !element.equals(input.type());
    var wanted = sqlType(scalar(pointer));
    boolean needsArray = width(pointer) > 1 || length > 0 || families.containsKey(input.field());
    boolean truths = element.equals(DataTypes.BooleanType) && wanted.equals(DataTypes.ByteType);
    if (!(element.equals(wanted) || truths) || (needsArray && !isArray)) {
      throw new IllegalArgumentException(
          "the column '%s' is %s, but must be %s%s"
              .formatted(
                  input.name(),
                  input.type().simpleString(),
                  (isArray || needsArray ? DataTypes.createArrayType(wanted) : wanted)
                      .simpleString(),
                  needsArray && !isArray ? "" : "; cast it"));
    }
    Slot.Shape shape;
    if (!isArray) {
      shape = new Slot.Single();
    } else if (length > 0 || (width(pointer) > 1 && !families.containsKey(input.field()))) {
      shape = fixed(pointer, length);
    } else {
      shape = ragged(pointer, input);
    }
    return new Slot.Data(label(pointer), scalar(pointer), shape, input.type(), input, null);
  }

  private Slot result(Parameter.OfPointer pointer, String name, Slot.Shape shape) {
    Scalar scalar = scalar(writable(pointer, name));
    var type =
        shape instanceof Slot.Single
            ? sqlType(scalar)
            : DataTypes.createArrayType(sqlType(scalar), false);
    return new Slot.Data(label(pointer), scalar, shape, type, null, name);
  }

  private static Parameter.OfPointer writable(Parameter.OfPointer pointer, String result) {
    if (pointer.readOnly()) {
      throw new IllegalArgumentException("the kernel cannot write the result '" + result + "'");
    }
    return pointer;
  }

  private static Slot.Shape fixed(Parameter.OfPointer pointer, int length) {
    int width = width(pointer);
    if (length == 0 || length == width) {
      return new Slot.Fixed(width, width == 3 ? 4 : width);
    }
    if (length % width != 0 || width == 3) {
      throw new IllegalArgumentException(
          "an array of %s numbers does not fit %s".formatted(length, pointer.element()));
    }
    return new Slot.Fixed(length, length);
  }

  private Slot.Shape ragged(Parameter.OfPointer pointer, Slot.Input input) {
    if (width(pointer) == 3) {
      throw new IllegalArgumentException(
          "arrays of any length do not fit " + pointer.element() + "; use vload3 on scalars");
    }
    return new Slot.Ragged(family(input), width(pointer));
  }

  private int family(Slot.Input input) {
    Integer family = families.get(input.field());
    if (family == null) {
      throw new IllegalArgumentException(
          ("the arrays of the column '%s' need a length: pass fixed(column, length), or give the"
                  + " kernel offsets(column) too")
              .formatted(input.name()));
    }
    return family;
  }

  /** Offsets count a pointer's elements, so their column has to be passed to one. */
  private void checkOffsets(List<Slot> slots) {
    for (int position = 0; position < slots.size(); position++) {
      if (slots.get(position) instanceof Slot.Offsets(int family, _)
          && slots.stream()
              .noneMatch(
                  slot ->
                      slot instanceof Slot.Data data
                          && data.input() != null
                          && data.shape() instanceof Slot.Ragged ragged
                          && ragged.family() == family)) {
        throw new IllegalArgumentException(
            label(kernel.parameters().get(position))
                + arguments.get(position)
                + " need that column as an argument too, without a length");
      }
    }
  }

  private static Scalar scalar(Parameter.OfPointer pointer) {
    return switch (pointer.element()) {
      case Scalar scalar -> scalar;
      case DataType.Vector vector -> vector.scalar();
      case DataType other ->
          throw new IllegalArgumentException("a column holds numbers or vectors, not " + other);
    };
  }

  private static int width(Parameter.OfPointer pointer) {
    return pointer.element() instanceof DataType.Vector vector ? vector.width() : 1;
  }

  /** As in Java's arrays, a signed type holds the bits of an unsigned one, and of a half. */
  private static org.apache.spark.sql.types.DataType sqlType(Scalar scalar) {
    return switch (scalar) {
      case CHAR, UCHAR -> DataTypes.ByteType;
      case SHORT, USHORT, HALF -> DataTypes.ShortType;
      case INT, UINT -> DataTypes.IntegerType;
      case LONG, ULONG -> DataTypes.LongType;
      case FLOAT -> DataTypes.FloatType;
      case DOUBLE -> DataTypes.DoubleType;
    };
  }

  private static IllegalArgumentException expected(String what, @Nullable Object argument) {
    String got =
        switch (argument) {
          case null -> "null";
          case Column column -> "the column '" + column + "'";
          case Argument given -> given.toString();
          case String text -> "the String '" + text + "' (col(name) names a column)";
          default -> "a " + argument.getClass().getSimpleName();
        };
    return new IllegalArgumentException("expected " + what + ", got " + got);
  }
}
