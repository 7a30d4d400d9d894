package dev.clove.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.builtin.Builtins;
import dev.clove.compiler.builtin.Overload;
import dev.clove.compiler.typed.CType;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The table and its library. What the built-ins compute is tested where there are devices. */
class BuiltinsTest {
  /** The library is checked on demand, so nothing else would show an error in a rare overload. */
  @Test
  @Tag("slow")
  void everyOverloadCompilesToValidCode() {
    for (String name : Builtins.names()) {
      StringBuilder text = new StringBuilder("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
      int count = 0;
      for (Overload overload : Builtins.named(name, true)) {
        CType result = overload.type().result();
        List<CType> parameters = overload.type().parameters();
        if (Builtins.isHidden(name)
            || (name.startsWith("as_") && result.bytes() != parameters.getFirst().bytes())) {
          continue;
        }
        StringJoiner images = new StringJoiner(", ", "kernel void k" + count++ + "(", ") {");
        StringBuilder variables = new StringBuilder();
        StringJoiner call = new StringJoiner(", ", name + "(", "); }\n");
        for (int i = 0; i < parameters.size(); i++) {
          if (parameters.get(i) instanceof CType.Image) {
            images.add(parameters.get(i) + " a" + i);
          } else {
            variables.append(parameters.get(i)).append(" a").append(i).append("; ");
          }
          call.add("a" + i);
        }
        text.append(images).append(variables).append(call);
      }
      Compilation compilation = Compiling.compile(text.toString());
      assertThat(compilation.kernels()).as(name).hasSize(count);
      assertThat(compilation.warnings()).as(name).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          max((char)1, (char)2);             char
          min(1.0f, (float4)2);              float4
          clamp((float4)1, 0, 1);            float4
          mad(1.0f, 2, 3);                   float
          abs((short2)1);                    ushort2
          isnan((double3)1);                 long3
          select(1.0f, 2.0f, true);          float
          vload4(0, (global uchar*)0 + 1);   uchar4
          atomic_add((local uint*)0 + 1, 1); uint
          convert_short8_sat_rtp((float8)1); short8
          """)
  void overloadsResolveAsInClang(String call, String type) {
    String text = "void f(void) { __typeof__(%s) x; %s *p = &x; }".formatted(call, type);
    assertThat(Compiling.compile(text).warnings()).isEmpty();
  }

  @Test
  void movingHalvesConvertsNothing() {
    String text =
        Compiling.print(
            """
            #pragma OPENCL EXTENSION cl_khr_fp16 : enable
            half4 pass(half4 x) { return x.wzyx; }
            kernel void k(global half *p, half h, int n) {
              half4 v = pass(vload4(1, p));
              vstore4(shuffle(n ? v : (half4)(h, 1.5h, v.lo), (ushort4)n), 0, p);
            }
            """);
    assertThat(text).contains("i16x4").doesNotContain("f32");
  }

  @Test
  void aProgramMayReplaceOrOverloadABuiltin() {
    String text =
        Compiling.print(
            """
            float sqrt(float x) { return x; }
            kernel void k(global float *f, global double *d) { *f = sqrt(*f); *d = sqrt(*d); }
            """);
    assertThat(text).containsOnlyOnce("call").containsPattern("f64 = sqrt|sqrt.*f64");
  }
}
