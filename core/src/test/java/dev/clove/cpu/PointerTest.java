package dev.clove.cpu;

import static dev.clove.cpu.Engines.check;
import static dev.clove.cpu.Engines.ints;
import static dev.clove.cpu.Engines.line;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PointerTest {
  @ParameterizedTest
  @CsvSource({"1, 0", "2, 1", "3, 2", "4, 3", "9, 0", "-1, 39", "-2, 79"})
  void stridedLoadsReachTheVeryEndOfABuffer(int stride, int start) {
    check(
        "kernel void k(global int *out, global int *in) { int i = get_global_id(0); out[i] = in[i * %d + %d]; }"
            .formatted(stride, start),
        line(40),
        i -> i * stride + start,
        ints(Math.max(start, 39 * stride + start) + 1, i -> i));
  }

  @Test
  void vectorsSurviveSwizzlesInEitherLayout() {
    check(
        """
        kernel void k(global int *out, global int4 *in, global int *flat) {
          int i = get_global_id(0);
          int4 v = in[i], w = i % 3 ? v.wzyx * 2 : v + in[39 - i];
          int3 last = vload3(i, flat);
          out[i] = w.x + 1000 * w.z + last.z;
        }
        """,
        line(40),
        i -> (i % 3 != 0 ? 2 * (4 * i + 3) + 2000 * (4 * i + 1) : 156 + 1000 * 160) + 3 * i + 2,
        ints(160, i -> i),
        ints(120, i -> i));
  }

  @Test
  void eachLaneMayPointIntoAnotherObject() {
    check(
        """
        typedef struct { global int *rows[2]; } Table;
        kernel void k(global int *out, global int *a, global int *b) {
          int i = get_global_id(0), x[3] = {1, 2, 3}, y[2] = {i, -i};
          Table table = {{a - 100, b}};
          int *own = i % 3 ? x : y;
          out[i] = table.rows[i & 1][i + (i & 1 ? 0 : 100)] + own[i & 1];
        }
        """,
        line(21),
        i -> (i % 2 == 0 ? 100 * i : 7) + (i % 3 != 0 ? 1 + i % 2 : i % 2 == 0 ? i : -i),
        ints(21, i -> 100 * i),
        ints(21, _ -> 7));
  }

  @Test
  void aliasedArgumentsCompareAsTheyLie() {
    MemorySegment whole = ints(32, i -> i);
    check(
        """
        kernel void k(global int *out, global int *a, global int *tail, global int *other, global int *none) {
          int i = get_global_id(0);
          out[i] = (a + i == tail) + 2 * (a == other) + 4 * (none == 0) + 8 * (tail - a) + ((size_t) other & 3);
        }
        """,
        line(16),
        i -> (i == 5 ? 1 : 0) + 4 + 40,
        whole,
        whole.asSlice(20),
        ints(4, i -> i),
        MemorySegment.NULL);
  }

  @Test
  void aPointerKeptInMemoryStaysInItsOwnSlice() {
    MemorySegment whole = ints(8, i -> 10 * i);
    check(
        """
        kernel void k(global int *out, global int *a, global int *b, global int *c) {
          global int *ends[3] = {a + 4, b + 4, c + 4};
          int i = get_global_id(0);
          out[i] = ends[i % 3][-4] ;
        }
        """,
        line(9),
        i -> 20 * (i % 3),
        whole.asSlice(0, 16),
        whole.asSlice(8, 24),
        whole.asSlice(16, 16));
  }

  @Test
  void privateBytesAndWordsShareAnArray() {
    check(
        """
        kernel void k(global int *out, int n) {
          int i = get_global_id(0);
          union { uchar bytes[12]; uint words[3]; } u;
          for (int j = 0; j < n; j++) u.bytes[j] = i + j;
          out[i] = u.words[i % 3];
        }
        """,
        line(19), i -> (i + i % 3 * 4) * 0x01010101 + 0x03020100, 12);
  }

  @Test
  void anIndexMayWrapToTheEndOfTwoGibibytes(@TempDir Path folder) throws IOException {
    try (var arena = Arena.ofShared();
        var sparse = FileChannel.open(folder.resolve("bytes"), CREATE_NEW, SPARSE, READ, WRITE)) {
      MemorySegment bytes = sparse.map(MapMode.READ_WRITE, 0, Integer.MAX_VALUE, arena);
      bytes.asSlice(Integer.MAX_VALUE - 64).fill((byte) 7);
      Engines.check(
          """
          kernel void k(global int *out, global const char *in, uint past) {
            uint i = get_global_id(0);
            out[i] = in[(int) (past + i - 40)];
          }
          """,
          Engines.line(32),
          _ -> 7,
          bytes,
          Integer.MIN_VALUE);
    }
  }
}
