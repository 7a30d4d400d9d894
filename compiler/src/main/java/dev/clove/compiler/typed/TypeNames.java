package dev.clove.compiler.typed;

import dev.clove.compiler.typed.CType.Image;
import dev.clove.compiler.typed.CType.Special;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types that OpenCL C knows by name without a declaration. */
public final class TypeNames {
  private static final Map<String, CType> TYPES = new HashMap<>();

  static {
    for (Scalar scalar : Scalar.values()) {
      TYPES.put(scalar.toString(), scalar);
      for (int width : scalar == Scalar.BOOL ? List.<Integer>of() : Vector.WIDTHS) {
        Vector vector = new Vector(scalar, width);
        TYPES.put(vector.toString(), vector);
      }
    }
    for (String image :
        List.of(
            "image1d_t",
            "image1d_array_t",
            "image1d_buffer_t",
            "image2d_t",
            "image2d_array_t",
            "image3d_t")) {
      TYPES.put(image, new Image(image, false));
    }
    TYPES.put("void", Special.VOID);
    TYPES.put("sampler_t", Special.SAMPLER);
    TYPES.put("event_t", Special.EVENT);
    TYPES.put("size_t", Scalar.ULONG);
    TYPES.put("uintptr_t", Scalar.ULONG);
    TYPES.put("ptrdiff_t", Scalar.LONG);
    TYPES.put("intptr_t", Scalar.LONG);
    TYPES.put("cl_mem_fence_flags", Scalar.UINT);
  }

  private TypeNames() {}

  public static @Nullable CType find(String name) {
    return TYPES.get(name);
  }
}
