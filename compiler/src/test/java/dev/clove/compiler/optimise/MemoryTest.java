package dev.clove.compiler.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.ir.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      textBlock =
          """
          int x; *p = x; → 0
          struct { int a, b[2]; } s = {1, {n, 3}}, t = s; *p = t.b[0]; → n
          int x = 1, *y = &x, **z = &y; **z = n; *p = x; → n
          int4 v = 0; v.z = n; *p = v.z + v.x; → n
          union { int i; float f; } u; u.f = n; *p = u.i; → bitcast(signed_to_float(n))
          union { int i; uchar c[4]; } u = {0x01020304}; u.c[1] = 9; *p = u.i - u.c[0]; → 16910592
          int a[4]; for (int i = 0; i < 4; i++) a[i] = n + i; *p = a[3]; → add(n, 3)
          """)
  void promotes(String body, String expected) {
    Function kernel = Kernels.kernel(body);
    assertThat(Kernels.outline(kernel)).isEqualTo("store");
    assertThat(Kernels.stored(kernel)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      textBlock =
          """
          int a[2]; int i = 2; a[i] = 1; → store
          int a[2]; int i = -1; *p = a[i]; → load store
          int a[2]; a[n] = 1; → store
          int a[2]; a[n & 1] = 1; *p = 1; → store
          int unused = *q; *p = 1; → store
          *p = *q + *q; → load store
          *p = n; *q = *p; → store store
          int x = *q; *p = 1; q[1] = x + *q; → load store load store
          int x = p[n]; p[n + 1] = 1; *q = x + p[n]; → load store store
          local int a[4], b[4]; a[n] = 1; b[0] = 2; *p = 3; *q = a[n]; → store store store store
          local int a[4]; a[n] = 1; barrier(1); *q = a[n]; → store barrier load store
          if (n) *p = *q; else p[1] = 1; p[2] = *q; → if {load store} else {store} load store
          *p = 0; for (int i = 0; i < n; i++) *p += q[i]; → store block {loop {if {jump} load load store jump}}
          const int t[] = {3, 1, 4}; *p = t[n]; → load store
          """)
  void keepsOnlyTheAccessesThatMatter(String body, String expected) {
    assertThat(Kernels.outline(Kernels.kernel(body))).isEqualTo(expected);
  }

  @Test
  void constantsAreReadAtCompileTimeUnlessThatWouldFault() {
    String source =
        """
        constant int table[3] = {5, 6};
        constant int *constant second = table + 1;
        kernel void k(global int *p) { int i = %d; *p = second[i]; }
        """;
    assertThat(Kernels.stored(Kernels.optimised(source.formatted(0)))).isEqualTo("6");
    assertThat(Kernels.stored(Kernels.optimised(source.formatted(1)))).isEqualTo("0");
    assertThat(Kernels.stored(Kernels.optimised(source.formatted(2))))
        .isEqualTo("load(pointer_add(&table, 12))");
  }

  @Test
  void aPointerThatIsReadAsBytesStaysInMemory() {
    assertThat(
            Kernels.outline(
                Kernels.kernel("union { global int *a; int b; } u; u.a = q; *p = u.b;")))
        .isEqualTo("store load store");
  }
}
