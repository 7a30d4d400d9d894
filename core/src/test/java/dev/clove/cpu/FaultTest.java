package dev.clove.cpu;

import static dev.clove.cpu.Engines.groups;
import static dev.clove.cpu.Engines.ints;
import static dev.clove.cpu.Engines.line;
import static dev.clove.cpu.Engines.onEach;
import static dev.clove.cpu.Engines.run;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          data[i + 1] = i                       | writes 'data' at index 64, but it has 64 elements
          data[i] = data[i - 1]                 | reads 'data' at index -1, but it has 64 elements
          if (i == 9) data[i + (1 << 30)] = 1   | writes 'data' at index 1073741833, but it has 64 elements
          if (i == 2) data[i + (1L << 32)] = 1  | writes 'data' at index 4294967298, but it has 64 elements
          data[(uint) i - 1 + (i > 0)] = 1      | writes 'data' at index 4294967295, but it has 64 elements
          data[i] = data[i == 5 ? 99 : i]       | reads 'data' at index 99, but it has 64 elements
          data[0] = data[i] + data[i + 1]       | reads 'data' at index 64, but it has 64 elements
          data[0] = data[1] + data[1L << 31]    | reads 'data' at index 2147483648, but it has 64 elements
          data[0] = data[1] + data[LONG_MAX / 4] | reads 'data' at index 2305843009213693951, but it has 64 elements
          atomic_inc(data + i + 1)              | writes 'data' at index 64, but it has 64 elements
          data[i] = vload4(0, data + 61).w      | reads 'data' at index 64, but it has 64 elements
          own[i == 7 ? 4 : 0] = 1; data[i] = own[i & 3] | writes 'own' at index 4, but it has 4 elements
          shared[i % 32 + 1] = i; data[i] = shared[1]   | writes 'shared' at index 32, but it has 32 elements
          data[i] = table[i == 3 ? 3 : i & 1]   | reads 'table' at index 3, but it has 3 elements
          data[i] = *(global int *) 0           | reads through a null or invalid pointer
          atomic_inc(shared + i % 32 + 1)       | writes 'shared' at index 32, but it has 32 elements
          long far[4] = {0}; int odd[3] = {0}; (i == 1 ? odd : (int *) far)[i == 1 ? 3 : 0] = 1; data[i] = odd[i & 1] + far[i & 1] | writes 'odd' at index 3, but it has 3 elements
          """)
  void anAccessOutsideNamesItsPlace(String statement, String message) {
    onEach(
        """
        constant int table[] = {1, 2, 3};
        kernel void stray(global int *data) {
          local int shared[32]; int own[4] = {0}, i = get_global_id(0);
          %s;
        }
        """
            .formatted(statement),
        kernel ->
            assertThatThrownBy(() -> run(kernel, groups(64, 32), ints(64, i -> i)))
                .isInstanceOf(Fault.class)
                .hasMessageStartingWith("test.cl:4:")
                .hasMessageEndingWith("kernel 'stray' " + message));
  }

  @Test
  void readOnlyMemoryIsNotWritten() {
    onEach(
        "kernel void k(global int *data) { data[get_global_id(0)] = 1; }",
        kernel ->
            assertThatThrownBy(() -> run(kernel, groups(64, 32), ints(64, i -> i).asReadOnly()))
                .hasMessageEndingWith("writes 'data', which is read-only"));
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aFaultEndsTheWorkItemsThatWaitForIt() {
    onEach(
        """
        kernel void k(global int *flag, int n) {
          if (get_group_id(0) == 2) { flag[n] = 1; atomic_inc(flag); }
          else while (atomic_add(flag, 0) == 0);
          barrier(CLK_GLOBAL_MEM_FENCE);
        }
        """,
        kernel ->
            assertThatThrownBy(() -> run(kernel, groups(4, 1), ints(2, _ -> 0), 5))
                .hasMessageContaining("writes 'flag' at index 5"));
  }

  @Test
  void tooMuchPrivateMemoryIsRefused() {
    onEach(
        "kernel void k(global int *o) { int w[1 << 24]; w[*o] = 1; barrier(1); *o = w[o[1]]; }",
        kernel ->
            assertThatThrownBy(() -> run(kernel, groups(64, 64), ints(2, _ -> 0)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("67108864 bytes of private memory"));
  }

  @Test
  void aKernelStillWorksAfterItFaulted() {
    onEach(
        "kernel void k(global int *out) { out[get_global_id(0)] = 3; }",
        kernel -> {
          MemorySegment whole = ints(4096, _ -> 0);
          assertThatThrownBy(() -> run(kernel, line(4096), whole.asSlice(0, 400)))
              .isInstanceOf(Fault.class);
          assertThat(whole.asSlice(400).toArray(JAVA_INT)).containsOnly(0);
          run(kernel, line(4096), whole);
          assertThat(whole.toArray(JAVA_INT)).containsOnly(3);
        });
  }
}
