package dev.clove.spark.internal;

import dev.clove.spark.ExecutorKiller;
import dev.clove.spark.Sessions;
import java.nio.file.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class StagingClusterTest {
  @TempDir Path folder;

  @Test
  void anExecutorThatDiesWhileItWritesLeavesNoPartialFile() throws Exception {
    SparkSession spark = Sessions.cluster();
    try (var _ = ExecutorKiller.byTheJob(spark)) {
      StagingTest.write(
          spark,
          Location.of(folder),
          name -> {
            if (name.equals(StagingTest.NAMES.getLast())
                && TaskContext.get().attemptNumber() == 0) {
              ExecutorKiller.die();
            }
          });
    }
    StagingTest.assertComplete(folder);
  }
}
