package dev.clove.driver;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.clove.DataType;
import dev.clove.DeviceException;
import dev.clove.Parameter;
import dev.clove.Scalar;
import dev.clove.backend.Signature;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Asks a driver how a kernel is called. It tells the names of types, but not what they stand for.
 */
record KernelQueries(Context context, MemorySegment kernel) {
  private static final int CL_KERNEL_NUM_ARGS = 0x1191;
  private static final int CL_KERNEL_ARG_ADDRESS_QUALIFIER = 0x1196;
  private static final int CL_KERNEL_ARG_ACCESS_QUALIFIER = 0x1197;
  private static final int CL_KERNEL_ARG_TYPE_NAME = 0x1198;
  private static final int CL_KERNEL_ARG_TYPE_QUALIFIER = 0x1199;
  private static final int CL_KERNEL_ARG_NAME = 0x119A;
  private static final int CL_KERNEL_ARG_ADDRESS_LOCAL = 0x119C;
  private static final int CL_KERNEL_ARG_ADDRESS_CONSTANT = 0x119D;
  private static final int CL_KERNEL_ARG_ACCESS_READ_ONLY = 0x11A0;
  private static final int CL_KERNEL_ARG_TYPE_CONST = 1;
  private static final int CL_KERNEL_COMPILE_WORK_GROUP_SIZE = 0x11B1;

  private static final Pattern NUMERIC =
      Pattern.compile("(u?(?:char|short|int|long)|half|float|double)(2|3|4|8|16)?");

  /**
   * The kernel's signature. A driver's macros may give the source another meaning than it had for
   * our front end, so {@code ours} counts only where the driver does not contradict it.
   */
  Signature signature(String name, Optional<Signature> ours) {
    int count = (int) context.cl.number(Call.GET_KERNEL_INFO, kernel, CL_KERNEL_NUM_ARGS);
    Optional<List<Parameter>> known =
        ours.map(Signature::parameters).filter(parameters -> parameters.size() == count);
    List<Parameter> parameters;
    try {
      parameters =
          IntStream.range(0, count)
              .mapToObj(index -> better(parameter(index), known.map(list -> list.get(index))))
              .toList();
    } catch (DeviceException untold) {
      parameters =
          known.orElseThrow(
              () ->
                  new DeviceException(
                      "neither Clove nor the driver can tell the parameters of kernel '"
                          + name
                          + "'",
                      untold));
    }
    boolean agreed = known.equals(Optional.of(parameters));
    return new Signature(
        name,
        parameters,
        requiredLocalSize(),
        agreed ? ours.flatMap(Signature::declaration) : Optional.empty());
  }

  private List<Integer> requiredLocalSize() {
    long[] sizes =
        context
            .cl
            .query(Call.GET_GROUP_INFO, kernel, context.device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE)
            .toArray(JAVA_LONG);
    return sizes[0] == 0
        ? List.of()
        : Arrays.stream(sizes).limit(3).mapToObj(size -> (int) size).toList();
  }

  private static Parameter better(Parameter theirs, Optional<Parameter> ours) {
    return ours.filter(parameter -> agree(parameter, theirs)).orElse(theirs);
  }

  private static boolean agree(Parameter ours, Parameter theirs) {
    return switch (theirs) {
      // A typedef of a sampler or of an image also looks like a value of an unknown type.
      case Parameter.OfValue value ->
          ours instanceof Parameter.OfValue own
              ? agree(own.type(), value.type())
              : value.type() instanceof DataType.Opaque;
      case Parameter.OfPointer pointer ->
          ours instanceof Parameter.OfPointer own
              && own.space() == pointer.space()
              && agree(own.element(), pointer.element());
      case Parameter.OfImage image ->
          ours instanceof Parameter.OfImage own && own.kind() == image.kind();
      case Parameter.OfSampler _ -> ours instanceof Parameter.OfSampler;
    };
  }

  private static boolean agree(DataType ours, DataType theirs) {
    return theirs instanceof DataType.Opaque || ours.equals(theirs);
  }

  private Parameter parameter(int index) {
    String name = context.cl.text(Call.GET_ARGUMENT_INFO, kernel, index, CL_KERNEL_ARG_NAME);
    String typeName =
        context.cl.text(Call.GET_ARGUMENT_INFO, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
    if (typeName.endsWith("*")) {
      return pointer(index, name, typeName.substring(0, typeName.length() - 1).strip());
    }
    if (typeName.equals("sampler_t")) {
      return new Parameter.OfSampler(name, typeName);
    }
    // Some drivers put the access qualifier before an image's type.
    return Signature.imageKind(typeName.substring(typeName.lastIndexOf(' ') + 1))
        .<Parameter>map(
            kind ->
                new Parameter.OfImage(
                    name,
                    kind.toString(),
                    kind,
                    number(index, CL_KERNEL_ARG_ACCESS_QUALIFIER)
                        != CL_KERNEL_ARG_ACCESS_READ_ONLY))
        .orElseGet(() -> new Parameter.OfValue(name, typeName, type(typeName)));
  }

  private Parameter pointer(int index, String name, String element) {
    Parameter.Space space =
        switch ((int) number(index, CL_KERNEL_ARG_ADDRESS_QUALIFIER)) {
          case CL_KERNEL_ARG_ADDRESS_LOCAL -> Parameter.Space.LOCAL;
          case CL_KERNEL_ARG_ADDRESS_CONSTANT -> Parameter.Space.CONSTANT;
          default -> Parameter.Space.GLOBAL;
        };
    boolean constant = space == Parameter.Space.CONSTANT;
    boolean qualified =
        (number(index, CL_KERNEL_ARG_TYPE_QUALIFIER) & CL_KERNEL_ARG_TYPE_CONST) != 0;
    String spelling =
        space.name().toLowerCase(Locale.ROOT)
            + (qualified && !constant ? " const " : " ")
            + element;
    return new Parameter.OfPointer(
        name, spelling + "*", space, type(element), qualified || constant);
  }

  private long number(int index, int property) {
    return context.cl.number(Call.GET_ARGUMENT_INFO, kernel, index, property);
  }

  private static DataType type(String name) {
    Matcher numeric = NUMERIC.matcher(name.replaceFirst("^unsigned ", "u"));
    if (!numeric.matches()) {
      return name.equals("void") ? DataType.Opaque.VOID : new DataType.Opaque(name, 0);
    }
    Scalar scalar = Scalar.valueOf(numeric.group(1).toUpperCase(Locale.ROOT));
    return numeric.group(2) == null ? scalar : scalar.vector(Integer.parseInt(numeric.group(2)));
  }
}
