package dev.clove.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.spark.ExecutorKiller;
import dev.clove.spark.Sessions;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An executor is killed in mid-job. The output folder then holds what the local command's does. */
@Tag("slow")
class GridsClusterTest {
  @TempDir Path folder;

  private Outcome survive(String line, String options, int tasks) throws Exception {
    Files.createDirectories(folder.resolve("local"));
    Files.createDirectories(folder.resolve("spark"));
    Outcome local = Outcome.local(folder, line.replace("OUT", "@local").replace(" MORE", ""));
    Outcome outcome;
    try (var _ = ExecutorKiller.afterTasks(Sessions.cluster(), tasks)) {
      outcome =
          Outcome.on(
              Sessions.cluster(), folder, line.replace("OUT", "@spark").replace("MORE", options));
    }
    assertThat(outcome.status()).as(outcome.err()).isEqualTo(local.status());
    assertThat(Samples.contents(folder.resolve("spark")))
        .isNotEmpty()
        .isEqualTo(Samples.contents(folder.resolve("local")));
    return outcome;
  }

  /** Loading takes 4 tasks, a round 8 and the checkpoint after 8 rounds 4: this is in round 11. */
  @Test
  void aStencilGoesOnFromItsCheckpoint() throws Exception {
    Files.writeString(folder.resolve("heat"), Samples.HEAT);
    survive(
            "stencil @heat u=random:514,258 h=0.2 --steps 56 --save u=OUT/u.npy MORE",
            "--blocks 4 --depth 4 --checkpoints @spark",
            90)
        .succeeded();
  }

  @Test
  void aBatchFinishesAndNamesItsUnreadablePicture() throws Exception {
    var inputs = new StringBuilder("@bad.png");
    Files.writeString(folder.resolve("bad.png"), "no picture");
    Samples.noise(folder.resolve("logo.png"), 20, 20, 4);
    for (int number = 0; number < 8; number++) {
      Samples.noise(folder.resolve(number + ".png"), 300, 200, 3);
      inputs.append(" @").append(number).append(".png");
    }
    Outcome outcome =
        survive(
            "image " + inputs + " -o OUT MORE -- over aux=[ load path=@logo.png ]",
            "--memory 64",
            3);
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("bad.png: is not a PNG", "1 of 9 pictures failed");
  }

  @Test
  void aPictureInBandsIsWhole() throws Exception {
    Samples.noise(folder.resolve("in.png"), 400, 480, 3);
    survive("image @in.png -o OUT/r.png MORE -- box-blur radius=5", "--band 40", 4).succeeded();
  }
}
