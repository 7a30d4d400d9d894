package dev.clove.spark;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DatasetClusterTest {
  @Test
  void aKernelThatLosesAnExecutorGivesEveryRowOnce() throws Exception {
    SparkSession spark = Sessions.cluster();
    var kernel = DatasetKernel.of(DatasetKernelTest.WAVE);
    try (var _ = ExecutorKiller.afterTasks(spark, 4)) {
      assertThat(DatasetKernelTest.wave(kernel, spark.range(0, 200_000, 1, 40)))
          .isEqualTo(DatasetKernelTest.waveOnOneMachine(200_000));
    }
  }
}
