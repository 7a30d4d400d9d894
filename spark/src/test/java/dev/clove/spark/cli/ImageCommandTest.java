package dev.clove.spark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.spark.RemoteFileSystem;
import dev.clove.spark.Sessions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImageCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    Samples.noise(folder.resolve("a.png"), 60, 50, 3);
    Samples.noise(folder.resolve("b.jpg"), 40, 70, 3);
    Samples.noise(folder.resolve("c.tif"), 33, 41, 4);
    Samples.noise(folder.resolve("grey.png"), 30, 45, 1);
    byte[] whole = Files.readAllBytes(folder.resolve("a.png"));
    Files.write(folder.resolve("cut.png"), Arrays.copyOf(whole, whole.length / 2));
  }

  private Outcome spark(String line) {
    return Outcome.on(Sessions.local(), folder, "image " + line);
  }

  private void assertSameResults() throws IOException {
    assertThat(Samples.contents(folder.resolve("spark")))
        .isNotEmpty()
        .isEqualTo(Samples.contents(folder.resolve("local")));
  }

  @Test
  void anUnreadablePictureIsNamedOnceAndTheOthersEqualTheLocalOnes()
      throws IOException, TimeoutException {
    String line =
        "@a.png @cut.png @b.jpg @none.png @c.tif -o @OUT/ --fit 30,30 --quality 70 -- over aux=[ load path=@c.tif ]";
    Outcome local = Outcome.local(folder, "image " + line.replace("OUT", "local"));
    var tasks = new AtomicInteger();
    var counter =
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd end) {
            tasks.incrementAndGet();
          }
        };
    SparkContext context = Sessions.local().sparkContext();
    context.listenerBus().waitUntilEmpty();
    context.addSparkListener(counter);
    Outcome outcome = spark(line.replace("OUT", "spark"));
    context.listenerBus().waitUntilEmpty();
    context.removeSparkListener(counter);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err())
        .contains("cut.png: is truncated", "none.png: no such file", "2 of 5 pictures failed");
    assertThat(outcome.err().lines())
        .containsExactlyInAnyOrderElementsOf(
            local.err().lines().filter(each -> each.startsWith("clove:")).toList());
    assertThat(tasks).hasValue(4);
    assertSameResults();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@a.png -o @OUT/r.png -- gaussian-blur std-dev-x=3 std-dev-y=3 abyss-policy=loop over aux=[ load path=@c.tif ]",
        "@b.jpg -o @OUT/r.tif --compress -- stretch-contrast rotate degrees=20 stretch-contrast keep-colors=false",
        "@grey.png -o @OUT/r.png -- over aux=[ rectangle x=0 y=40 width=4 height=4 color=red ]",
        "-o @OUT/r.npy -- checkerboard x=3 y=5 crop x=-4 y=-9 width=20 height=31"
      })
  void onePictureInBandsEqualsTheLocalOne(String line) throws IOException {
    Files.createDirectory(folder.resolve("local"));
    Files.createDirectory(folder.resolve("spark"));
    Outcome.local(folder, "image " + line.replace("OUT", "local")).succeeded();
    spark("--band 16 " + line.replace("OUT", "spark")).succeeded();
    assertSameResults();
  }

  @Test
  void aDamagedPictureInBandsLeavesNothing() throws IOException {
    var before = Samples.contents(folder);
    spark("@cut.png -o @new/ --band 16 -- invert-linear")
        .refused(folder.resolve("cut.png") + ": is truncated");
    spark("@cut.png -o @r.png -- crop width=5 height=5").refused("cut.png: is truncated");
    assertThat(Samples.contents(folder)).isEqualTo(before);
  }

  @Test
  void urlsFollowTheSameRulesAsPaths() throws IOException {
    String url = RemoteFileSystem.url(Sessions.local(), folder);
    Files.writeString(
        folder.resolve("g.xml"), "<gegl><gegl:invert-linear/><gegl:load path='a.png'/></gegl>");
    String batch =
        "@b.jpg @c.tif @g.xml -o @OUT --format tif --compress --skip-existing -- over aux=[ load path=@grey.png ]";
    String single = "@a.png -o @OUT/one.tif --compress -- invert-linear";
    Outcome.local(folder, "image " + batch.replace("OUT", "local")).succeeded();
    Outcome.local(folder, "image " + single.replace("OUT", "local")).succeeded();
    batch = batch.replace("OUT", "spark").replace("@", url + "/");
    assertThat(spark(batch).succeeded().out()).contains(url + "/spark/g.tif: 60 x 50 on cpu");
    spark("--band 20 " + single.replace("OUT", "spark").replace("@", url + "/")).succeeded();
    assertSameResults();

    assertThat(spark(batch).succeeded().out().lines())
        .hasSize(3)
        .allMatch(line -> line.endsWith("skipped, since it exists"));
    spark(url + "/a.png -o " + url + "/spark/../a.png").refused("needs --in-place");
    spark("URL/a.png @a.png -o URL/spark".replace("URL", url))
        .refused("would both be written to " + url + "/spark/a.png");
    spark(url + "/none.png -o @r.png").refused(url + "/none.png: no such file");
  }

  @Test
  void inPlaceReplacesEachInputOnce() throws IOException {
    for (String place : new String[] {"local", "spark"}) {
      Samples.noise(folder.resolve(place + "/x.png"), 20, 20, 3);
      Samples.noise(folder.resolve(place + "/y.png"), 20, 20, 3);
    }
    Outcome.local(folder, "image @local/x.png @local/y.png --in-place -- invert-linear")
        .succeeded();
    String json =
        spark("@spark/x.png @spark/y.png --in-place --json -- invert-linear").succeeded().out();
    assertSameResults();
    assertThat(json.replace(" ", ""))
        .contains("\"device\":\"cpu\"", "\"status\":\"written\",\"width\":20");
  }
}
