package dev.clove.compiler;

import static dev.clove.compiler.Compiling.compile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.signature.DataType;
import dev.clove.compiler.signature.KernelParameter;
import dev.clove.compiler.signature.KernelSignature;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a host is told of a program. */
class SignatureTest {
  @Test
  void everyKindOfParameterIsDescribed() {
    KernelSignature signature =
        compile(
                """
                typedef struct { uchar tag; float3 at[2]; } body;
                kernel __attribute__((reqd_work_group_size(8, 4, 1))) void k(
                    const global float3 in[], local void *scratch, body b,
                    write_only image2d_t out, sampler_t s) {}
                """)
            .kernels()
            .getFirst()
            .signature();
    DataType float3 = new DataType.Numeric("float", Kind.F32, true, 3);
    List<DataType.Field> fields =
        List.of(
            new DataType.Field("tag", new DataType.Numeric("uchar", Kind.I8, false, 1), 0),
            new DataType.Field("at", new DataType.Array(float3, 2), 16));
    assertThat(signature.requiredLocalSize()).containsExactly(8, 4, 1);
    assertThat(signature.parameters())
        .containsExactly(
            new KernelParameter(
                "in",
                "global const float3*",
                new KernelParameter.Pointer(Space.GLOBAL, float3, true)),
            new KernelParameter(
                "scratch",
                "local void*",
                new KernelParameter.Pointer(Space.LOCAL, new DataType.Opaque("void", 1), false)),
            new KernelParameter(
                "b",
                "body",
                new KernelParameter.ByValue(new DataType.Struct("body", fields, 48, 16))),
            new KernelParameter(
                "out", "write_only image2d_t", new KernelParameter.Image("image2d_t", true)),
            new KernelParameter("s", "sampler_t", new KernelParameter.Sampler()));
  }

  @Test
  void doublesAreNeededByNameAndNotByALiteral() {
    assertThat(compile("kernel void k(global float *p) { *p *= 0.5; }").usesDoubles()).isFalse();
    assertThat(compile("kernel void k(global double2 *p) {}").usesDoubles()).isTrue();
    assertThat(compile("float f(long n) { return convert_double_rtz(n); }").usesDoubles()).isTrue();
  }
}
