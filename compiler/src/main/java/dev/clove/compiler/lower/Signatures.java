package dev.clove.compiler.lower;

import dev.clove.compiler.signature.DataType;
import dev.clove.compiler.signature.KernelParameter;
import dev.clove.compiler.signature.KernelSignature;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Array;
import dev.clove.compiler.typed.CType.Image;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Struct;
import dev.clove.compiler.typed.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Describes kernels to a host. */
public final class Signatures {
  private Signatures() {}

  public static KernelSignature of(Routine kernel) {
    List<KernelParameter> parameters = new ArrayList<>();
    for (Symbol parameter : Objects.requireNonNull(kernel.definition()).parameters()) {
      CType type = parameter.type();
      parameters.add(new KernelParameter(parameter.name(), type.toString(), shape(type)));
    }
    return new KernelSignature(
        kernel.name(),
        List.copyOf(parameters),
        kernel.requiredLocalSize(),
        Objects.requireNonNull(kernel.declaration()));
  }

  private static KernelParameter.Shape shape(CType type) {
    return switch (type) {
      case Pointer pointer ->
          new KernelParameter.Pointer(
              pointer.space(), layout(pointer.target()), pointer.qualifiers().isReadOnly());
      case Image image -> new KernelParameter.Image(image.name(), image.writable());
      case Special.SAMPLER -> new KernelParameter.Sampler();
      default -> new KernelParameter.ByValue(layout(type));
    };
  }

  private static DataType layout(CType type) {
    return switch (type) {
      case Numeric numeric -> {
        Scalar scalar = numeric.element();
        yield new DataType.Numeric(
            scalar.toString(), scalar.kind(), scalar.isSigned(), numeric.width());
      }
      case Array array -> new DataType.Array(layout(array.element()), Math.max(array.length(), 0));
      case Struct struct when struct.isComplete() -> {
        List<DataType.Field> fields = new ArrayList<>();
        for (Struct.Field field : struct.fields()) {
          fields.add(new DataType.Field(field.name(), layout(field.type()), field.offset()));
        }
        yield new DataType.Struct(
            struct.toString(), List.copyOf(fields), struct.bytes(), struct.alignment());
      }
      default -> new DataType.Opaque(type.toString(), type.bytes());
    };
  }
}
