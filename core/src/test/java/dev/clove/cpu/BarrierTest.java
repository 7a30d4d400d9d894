package dev.clove.cpu;

import static dev.clove.cpu.Engines.check;
import static dev.clove.cpu.Engines.groups;
import static dev.clove.cpu.Engines.plane;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BarrierTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 16, 50, 128})
  void aScanWorksAtAnyLocalSize(int local) {
    check(
        """
        kernel void k(global int *out, local int *sums) {
          int me = get_local_id(0);
          sums[me] = get_global_id(0);
          for (int step = 1; step < get_local_size(0); step *= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            int before = me >= step ? sums[me - step] : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            sums[me] += before;
          }
          out[get_global_id(0)] = sums[me];
        }
        """,
        groups(3L * local, local),
        i -> IntStream.rangeClosed(i - i % local, i).sum(),
        new Argument.Local(4L * local));
  }

  @ParameterizedTest
  @CsvSource({"4, 4", "3, 5", "8, 2", "1, 9", "20, 3"})
  void lanesMaySpanTheRowsOfAGroup(int width, int height) {
    check(
        """
        kernel void k(global int *out) {
          local int tile[9][20];
          int x = get_local_id(0), y = get_local_id(1);
          int at = get_global_id(1) * get_global_size(0) + get_global_id(0);
          tile[y][x] = at;
          barrier(CLK_LOCAL_MEM_FENCE);
          out[at] = tile[get_local_size(1) - 1 - y][get_local_size(0) - 1 - x];
        }
        """,
        plane(2L * width, 2L * height, width, height),
        i -> mirror(i / (2 * width), height) * 2 * width + mirror(i % (2 * width), width));
  }

  private static int mirror(int id, int size) {
    return id - id % size + size - 1 - id % size;
  }

  @Test
  void barriersWorkUnderConditionsInNestedLoopsAndAfterAnUntakenReturn() {
    check(
        """
        kernel void k(global int *out, int n) {
          local int ring[24];
          int me = get_local_id(0), value = me;
          if (out[get_global_id(0)] != 0) return;
          for (int a = 0; a < n; a++)
            for (int b = 0; b <= a; b++)
              if (out[get_global_id(0)] == 0 && (a + b + get_group_id(0)) % 2) {
                ring[me] = value;
                barrier(CLK_LOCAL_MEM_FENCE);
                value = ring[(me + 1) % 24];
                barrier(CLK_LOCAL_MEM_FENCE);
              }
          out[get_global_id(0)] = value;
        }
        """,
        groups(48, 24), i -> (i + (i < 24 ? 4 : 6)) % 24, 4);
  }

  @Test
  void workItemsThatReturnedDoNotHoldUpTheRest() {
    check(
        """
        kernel void k(global int *out, int n) {
          local int seen[32];
          int me = get_local_id(0);
          if (me >= n) return;
          seen[me] = me + 1;
          barrier(CLK_LOCAL_MEM_FENCE);
          out[me] = seen[n - 1 - me];
        }
        """,
        groups(32, 32),
        i -> Math.max(0, 13 - i),
        13);
  }

  @Test
  void privateArraysAndDoublesLiveAcrossABarrier() {
    check(
        """
        kernel void k(global int *out, int n) {
          local int total;
          int me = get_local_id(0), own[5];
          double half_id = me * 0.5;
          for (int j = 0; j < n; j++) own[j] = me * j;
          if (me == 0) total = 0;
          barrier(CLK_LOCAL_MEM_FENCE);
          atomic_add(&total, me);
          barrier(CLK_LOCAL_MEM_FENCE);
          out[get_global_id(0)] = total + own[me % n] + (int) (half_id * 4);
        }
        """,
        groups(40, 20), i -> 190 + i % 20 * (i % 5) + i % 20 * 2, 5);
  }

  /** The code behind the barrier is there twice: for the turn under way, and for those after. */
  @Test
  void aPointerMovesOnInTurnsThatSkipTheBarrier() {
    Engines.check(
        """
        kernel void k(global int *out, global const int *in, int n) {
          int sum = 0;
          global const int *p = in;
          for (int turn = 0; turn < n; turn++) {
            if (turn % 4 == 0) barrier(CLK_LOCAL_MEM_FENCE);
            sum += p[1] * p[2];
            p += n;
          }
          out[get_global_id(0)] = sum;
        }
        """,
        Engines.groups(32, 16),
        _ -> IntStream.range(0, 7).map(turn -> (7 * turn + 1) * (7 * turn + 2)).sum(),
        Engines.ints(64, i -> i),
        7);
  }
}
