package dev.clove.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.spark.RemoteFileSystem;
import dev.clove.spark.Sessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.apache.spark.MapOutputTrackerMaster;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class StencilCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    Files.writeString(folder.resolve("heat"), Samples.HEAT);
    Files.createDirectory(folder.resolve("local"));
    Files.createDirectory(folder.resolve("spark"));
  }

  private Outcome spark(String line) {
    return Outcome.on(Sessions.local(), folder, "stencil " + line);
  }

  /** Runs both commands, with {@code OUT} as a folder of their own, and returns Spark's output. */
  private String compare(String line, String options) throws IOException {
    Outcome local = Outcome.local(folder, "stencil " + line.replace("OUT", "@local")).succeeded();
    Outcome divided = spark(line.replace("OUT", "@spark") + " " + options).succeeded();
    assertThat(Samples.contents(folder.resolve("spark")))
        .isNotEmpty()
        .isEqualTo(Samples.contents(folder.resolve("local")));
    assertThat(divided.out().lines().filter(each -> each.contains(" = ")))
        .containsExactlyElementsOf(
            local.out().lines().filter(each -> each.contains(" = ")).toList());
    assertThat(divided.err().replace("spark/", "local/")).isEqualTo(local.err());
    return divided.out();
  }

  @Test
  void snapshotsResultsAndPicturesEqualTheLocalOnesAcrossCheckpoints() throws IOException {
    String out =
        compare(
            "@heat u=random:66,50 h=0.2 --steps 25 --every 10 --save u=OUT/u.npy --save u=OUT/u.png --save u=OUT/u.tif",
            "--blocks 3 --depth 2 --checkpoints @spark");
    assertThat(out).contains("step 20: peak = ", "blocks: 3, rounds: 13, depth: 2;");
    assertThat(Sessions.local().sparkContext().getPersistentRDDs().size()).isZero();
  }

  /** Each round's blocks descend from the last by two ways, which nothing may follow one by one. */
  @Test
  @Tag("slow")
  @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void hundredsOfRoundsLeaveNoBlockHaloOrCheckpoint() throws IOException {
    var shuffles =
        (MapOutputTrackerMaster) Sessions.local().sparkContext().env().mapOutputTracker();
    int before = shuffles.shuffleStatuses().size();
    String out =
        compare(
            "@heat u=random:18,10 h=0.2 --steps 200 --save u=OUT/u.npy",
            "--blocks 2 --depth 1 --checkpoints @spark");
    assertThat(out).contains("rounds: 200,");
    assertThat(Sessions.local().sparkContext().getPersistentRDDs().size()).isZero();
    assertThat(shuffles.shuffleStatuses().size()).isLessThanOrEqualTo(before);
  }

  @Test
  void everyKindOfValueIsLoadedByBlock() throws IOException {
    Files.writeString(
        folder.resolve("mix"),
        """
        a[i=:, j=:, k=:] = a[i,j,k] * row[k] + photo[j, k, i] + whole[i, j, k] * h
        a[i=:, j=1:, k=:] -= a[2 - i, j - 1, k]
        photo[i=:, j=:, k=0:3] = a[k, i, j] / 1000
        e = max(a) + a[1, 70, 2]
        """);
    Samples.noise(folder.resolve("photo.png"), 4, 100, 3);
    double[] numbers = new Random(1).ints(1200, 0, 500).asDoubleStream().toArray();
    Npy.write(
        folder.resolve("whole.npy"), HostArray.of(numbers, 3, 100, 4).convert(ElementType.INT16));
    Npy.write(folder.resolve("h.npy"), HostArray.of(new double[] {0.3}));
    compare(
        "@mix a=random:3,100,4:double row=1,2,3,4 photo=@photo.png whole=@whole.npy h=@h.npy --steps 2 --save a=OUT/a.npy --save photo=OUT/p.png",
        "--blocks 3");
  }

  @Test
  void filesMayBeUrls() throws IOException {
    Npy.write(
        folder.resolve("u.npy"), HostArray.of(new Random(2).doubles(40 * 30).toArray(), 40, 30));
    String url = RemoteFileSystem.url(Sessions.local(), folder);
    Outcome.local(folder, "stencil @heat u=@u.npy h=0.1 --steps 10 --save u=@local/u.npy")
        .succeeded();
    String json =
        spark(
                "URL/heat u=URL/u.npy h=0.1 --steps 10 --save u=URL/spark/u.npy --blocks 2 --depth 1 --checkpoints URL/spark --json"
                    .replace("URL", url))
            .succeeded()
            .out();
    assertThat(Samples.contents(folder.resolve("spark")))
        .isEqualTo(Samples.contents(folder.resolve("local")));
    assertThat(json.replace(" ", ""))
        .contains(
            "\"device\":\"cpu\"", "\"steps\":10", "\"rounds\":10", "\"halo_bytes\":", "\"peak\":");
  }

  @Test
  void aValueThatIsNotFiniteIsNamedAndNothingIsSaved() throws IOException {
    Files.writeString(
        folder.resolve("pole"), "u[i=:, j=:] = 1 / ((i - 25) * (i - 35) + j - 3 * (j > 0))");
    String line = "@pole u=zeros:40,4 --save u=@spark/u.npy";
    Outcome outcome = spark(line + " --blocks 4");
    assertThat(outcome).isEqualTo(Outcome.local(folder, "stencil " + line));
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(folder.resolve("spark")).isEmptyDirectory();
  }

  @Test
  void wrongInputIsRefusedAsItIsLocally() throws IOException {
    Files.writeString(folder.resolve("text.npy"), "no array");
    for (String words :
        new String[] {
          "u=zeros:9,9",
          "u=zeros:9 h=1",
          "u=@none.npy h=1",
          "u=@text.npy h=1",
          "u=zeros:9,9 h=1 --save v=@v.npy",
          "u=zeros:2,2,2,2,2 h=1"
        }) {
      Outcome outcome = spark("@heat " + words);
      assertThat(outcome.status()).isEqualTo(2);
      assertThat(outcome).isEqualTo(Outcome.local(folder, "stencil @heat " + words));
    }
    spark("@heat u=zeros:9,9 h=1 --emit @c").refused("--emit", "clove stencil");
    spark("@heat u=zeros:9,9 h=1 --depth 0").refused("--depth");
  }
}
