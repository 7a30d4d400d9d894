package dev.clove.spark.cli;

import dev.clove.spark.ExecutorKiller;
import dev.clove.spark.Sessions;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SweepClusterTest {
  @Test
  void aSweepThatLosesAnExecutorGivesTheLocalFilesAndNoOthers(@TempDir Path folder)
      throws Exception {
    SweepFiles.writeScene(folder, "{ from = 1300, to = 1550, count = 6 }");
    Outcome.local(folder, "fdfd @scene.toml -o @one --device cpu").succeeded();
    SparkSession spark = Sessions.cluster();
    try (var _ = ExecutorKiller.afterTasks(spark, 3)) {
      Outcome.on(spark, folder, "fdfd @scene.toml -o @many").succeeded();
    }
    SweepFiles.assertSame(folder.resolve("many"), folder.resolve("one"));
  }
}
