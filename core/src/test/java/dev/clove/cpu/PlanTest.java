package dev.clove.cpu;

import static dev.clove.cpu.Engines.AVX2;
import static dev.clove.cpu.Engines.AVX512;
import static dev.clove.cpu.Engines.on;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.jvm.Machine;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation.Assumptions;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTest {
  private static String copyFrom(String index) {
    return """
        kernel void k(global float *out, global float *in, global int *map, int n) {
          size_t i = get_global_id(0);
          out[i] = in[%s];
        }
        """
        .formatted(index);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "i + n",
        "(int) i - n",
        "(uint) i + n",
        "n - i",
        "2 * i + 1",
        "i / 2",
        "i ^ 1",
        "i / 96 * n + i % 96",
        "(i + 1) % n",
        "min((int) i + 1, n)",
        "map[n] + i"
      })
  void regularIndicesMoveWholeRegisters(String index) {
    on(AVX2, copyFrom(index), kernel -> assertThat(kernel.explain().laneByLane()).isEmpty());
  }

  @Test
  void aGatherIsNamed() {
    on(
        AVX2,
        copyFrom("map[i]"),
        kernel ->
            assertThat(kernel.explain().laneByLane())
                .singleElement()
                .asString()
                .matches("test.cl:3:\\d+: load from 'in'"));
  }

  @Test
  void lanesFollowTheDimensionThatWalksMemory() {
    on(
        AVX2,
        "kernel void k(global float4 *out, int n) { out[get_global_id(0) * n + get_global_id(1)] = 1; }",
        kernel -> assertThat(kernel.explain().dimension()).isEqualTo(1));
  }

  @Test
  void shortRunsTakeNarrowerRegisters() {
    on(
        AVX512,
        "kernel void k(global float *out) { size_t i = get_global_id(0); out[i / 8 * 100 + i % 8] = 1; }",
        kernel -> {
          assertThat(kernel.explain().lanes()).isEqualTo(8);
          assertThat(kernel.explain().laneByLane()).isEmpty();
        });
  }

  @Test
  void narrowerRegistersAreTriedAlongEveryDimension() {
    on(
        AVX2,
        "kernel void k(global float *out, global const float *in, global const int *map, int n) { int i = get_global_id(0), y = get_global_id(1); out[y * n + i] = in[4 * map[i / 4] + i % 4]; }",
        kernel -> {
          assertThat(kernel.explain().dimension()).isZero();
          assertThat(kernel.explain().lanes()).isEqualTo(4);
          assertThat(kernel.explain().laneByLane()).isEmpty();
        });
  }

  @Test
  void aLoopThatGathersAlsoTriesHalfOfAWideRegister() {
    String rows =
        "kernel void k(global float *out, global const float *in, int n) { int i = get_global_id(0); float sum = 0; for (int j = 0; j < n; j++) sum += in[i * n + j]; out[i] = sum; }";
    assertThat(proposedLanes(AVX512, rows)).containsExactly(16, 8, 1);
    assertThat(proposedLanes(AVX2, rows)).containsExactly(8, 1);
    assertThat(proposedLanes(AVX512, copyFrom("map[i]"))).containsExactly(16, 1);
  }

  private static List<Integer> proposedLanes(Machine machine, String source) {
    PreparedKernel kernel = PreparedKernel.of(Engines.compile(source));
    var assumptions = new Assumptions(Triple.ONES, false, true, true, true, true, Map.of());
    var outline = Planner.Outline.of(kernel, new Triple(4096, 1, 1));
    return new Planner(kernel, assumptions, outline, machine, new ObjectTable(kernel).mostItems())
        .propose().stream().map(proposal -> proposal.batch().lanes()).distinct().toList();
  }

  @ParameterizedTest
  @CsvSource({"512, 32, 8", "512, 40, 4", "256, 40, 4", "512, 80, 1"})
  void privateArraysTooLargeForAllLanesRunInFewer(int registerBits, int mebibytes, int lanes) {
    String source =
        "kernel void k(global int *out) { int i = get_global_id(0), w[%d << 18]; w[out[i]] = 3 * i; out[i] = w[i]; }"
            .formatted(mebibytes);
    on(
        new Machine(registerBits, true, false),
        source,
        kernel -> {
          MemorySegment out = Engines.ints(64, i -> i);
          Engines.run(kernel, Engines.line(64), out);
          assertThat(out.toArray(JAVA_INT))
              .isEqualTo(IntStream.range(0, 64).map(i -> 3 * i).toArray());
          assertThat(kernel.explain().lanes()).isEqualTo(lanes);
          assertThat(kernel.explain().reason()).contains("no room for the private arrays");
        });
  }

  @Test
  void registersAreInterleavedOnlyAsFarAsPrivateArraysAllow() {
    String source =
        "kernel void k(global float *out, int n) { int i = get_global_id(0); float w[%d], x = out[i]; w[n] = x; for (int j = 0; j < n; j++) x = x * x + 1; out[i] = x + w[n / 2]; }";
    assertThat(proposedLanes(AVX2, source.formatted(64))).containsExactly(32);
    assertThat(proposedLanes(AVX2, source.formatted(4 << 20))).containsExactly(16);
    assertThat(proposedLanes(AVX2, source.formatted(8 << 20))).containsExactly(8);
  }

  @Test
  void masksThatTheJitLacksSendAKernelDownTheScalarPath() {
    Machine sse = new Machine(128, false, false);
    String source =
        "kernel void k(global %s *x) { int i = get_global_id(0); if (x[i] < 1) x[i] = 2; }";
    on(sse, source.formatted("float"), kernel -> assertThat(kernel.explain().lanes()).isEqualTo(4));
    on(
        sse,
        source.formatted("double"),
        kernel -> assertThat(kernel.explain().lanes()).isEqualTo(1));
  }

  @Test
  void aSingleWorkItemRunsAsScalarCode() {
    on(AVX2, copyFrom("i"), kernel -> assertThat(kernel.explain(Engines.line(1)).lanes()).isOne());
  }

  @Test
  void theScalarPathSaysWhy() {
    on(
        Machine.SCALAR,
        copyFrom("i"),
        kernel -> {
          assertThat(kernel.explain().lanes()).isEqualTo(1);
          assertThat(kernel.explain().reason()).isEqualTo("the test asks for it");
        });
  }
}
