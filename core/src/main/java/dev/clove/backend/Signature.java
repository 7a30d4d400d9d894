package dev.clove.backend;

import dev.clove.DataType;
import dev.clove.ImageShape;
import dev.clove.Parameter;
import dev.clove.Scalar;
import dev.clove.compiler.signature.DataType.Array;
import dev.clove.compiler.signature.DataType.Numeric;
import dev.clove.compiler.signature.DataType.Opaque;
import dev.clove.compiler.signature.DataType.Struct;
import dev.clove.compiler.signature.KernelDeclaration;
import dev.clove.compiler.signature.KernelParameter;
import dev.clove.compiler.signature.KernelSignature;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** How a kernel is called, in the public API's types. */
public record Signature(
    String name,
    List<Parameter> parameters,
    List<Integer> requiredLocalSize,
    Optional<KernelDeclaration> declaration) {
  /** The signature that the front end found. */
  public static Signature of(KernelSignature signature) {
    return new Signature(
        signature.name(),
        signature.parameters().stream().map(Signature::parameter).toList(),
        List.copyOf(signature.requiredLocalSize()),
        Optional.of(signature.declaration()));
  }

  /** The kind of image that OpenCL C calls by this name. */
  public static Optional<ImageShape.Kind> imageKind(String typeName) {
    return Arrays.stream(ImageShape.Kind.values())
        .filter(kind -> kind.toString().equals(typeName))
        .findAny();
  }

  private static Parameter parameter(KernelParameter parameter) {
    String name = parameter.name();
    String spelling = parameter.spelling();
    return switch (parameter.shape()) {
      case KernelParameter.ByValue value ->
          new Parameter.OfValue(name, spelling, type(value.type()));
      case KernelParameter.Pointer pointer ->
          new Parameter.OfPointer(
              name,
              spelling,
              Parameter.Space.valueOf(pointer.space().name()),
              type(pointer.element()),
              pointer.readOnly());
      case KernelParameter.Image image ->
          new Parameter.OfImage(
              name, spelling, imageKind(image.type()).orElseThrow(), image.writable());
      case KernelParameter.Sampler _ -> new Parameter.OfSampler(name, spelling);
    };
  }

  private static DataType type(dev.clove.compiler.signature.DataType type) {
    return switch (type) {
      case Numeric numeric ->
          numeric.width() == 1 ? scalar(numeric) : scalar(numeric).vector(numeric.width());
      case Array array -> new DataType.Array(type(array.element()), array.length());
      case Struct struct ->
          new DataType.Struct(
              struct.name(),
              struct.fields().stream()
                  .map(
                      field -> new DataType.Field(field.name(), type(field.type()), field.offset()))
                  .toList(),
              struct.bytes());
      case Opaque opaque -> new DataType.Opaque(opaque.name(), opaque.bytes());
    };
  }

  private static Scalar scalar(Numeric numeric) {
    if (numeric.scalar().equals("half")) {
      return Scalar.HALF;
    }
    boolean signed = numeric.signed();
    return switch (numeric.kind()) {
      case BOOL, I8 -> signed ? Scalar.CHAR : Scalar.UCHAR;
      case I16 -> signed ? Scalar.SHORT : Scalar.USHORT;
      case I32 -> signed ? Scalar.INT : Scalar.UINT;
      case I64, POINTER -> signed ? Scalar.LONG : Scalar.ULONG;
      case F32 -> Scalar.FLOAT;
      case F64 -> Scalar.DOUBLE;
    };
  }
}
