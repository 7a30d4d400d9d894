package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.Pictures;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ImageCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void writePictures() throws IOException {
    byte[] noise = new byte[40 * 60 * 4];
    new Random(1).nextBytes(noise);
    HostArray pixels = HostArray.of(ElementType.UINT8, MemorySegment.ofArray(noise), 40, 60, 4);
    Pictures.write(folder.resolve("a.png"), pixels);
    Pictures.write(folder.resolve("b.tif"), pixels);
    Files.write(folder.resolve("cut.png"), Arrays.copyOf(bytes("a.png"), 7000));
  }

  private Outcome image(String line) {
    return Outcome.of(folder, "image --device cpu " + line);
  }

  private byte[] bytes(String name) throws IOException {
    return Files.readAllBytes(folder.resolve(name));
  }

  private float[] levels(String name) throws IOException {
    return Pictures.readBytes(folder.resolve(name)).toFloatArray();
  }

  private List<String> files(String name) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(name))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void aChainWithASourceNeedsNoInput() throws IOException {
    image("-o @cb.npy -- checkerboard x=1 y=1 color1=red color2=#808080 crop width=2 height=1")
        .succeeded();
    assertThat(Npy.read(folder.resolve("cb.npy")).toFloatArray())
        .containsExactly(new float[] {1, 0, 0, 1, 0.2159f, 0.2159f, 0.2159f, 1}, within(1e-4f));
  }

  @Test
  void auxLoadsASecondPicture() throws IOException {
    String json =
        image(
                "@a.png -o @out.png --json -- over aux=[ load path=@b.tif opacity value=0.5 translate x=8 y=4 ]")
            .succeeded()
            .out();
    assertThat(json).contains("\"device\":\"cpu\"", "\"width\":68", "\"height\":44");
    assertThat(Pictures.readBytes(folder.resolve("out.png")).shape()).containsExactly(44, 68, 4);
  }

  @Test
  void relativeValuesCountHeightsOfTheInput() throws IOException {
    image("@a.png -o @out.png -- crop width=0.5rel height=.25rel box-blur radius=0.07rel")
        .succeeded();
    assertThat(Pictures.readBytes(folder.resolve("out.png")).shape()).containsExactly(14, 24, 4);
    image("-o @none.png -- rectangle width=2rel").refused("width=2rel", "input");
  }

  @Test
  void anXmlGraphFindsItsFilesBesideItAndKeepsThem() throws IOException {
    Files.writeString(folder.resolve("g.xml"), "<gegl><gegl:load path='a.png'/></gegl>");
    image("@g.xml -o @out.png").succeeded();
    assertThat(levels("out.png")).isEqualTo(levels("a.png"));
    image("@g.xml -o @a.png").refused("--in-place");
  }

  @Test
  void theDepthIsKept() throws IOException {
    short[] deep = {1, 300, 40000 - 65536, -1};
    Pictures.write(
        folder.resolve("deep.png"),
        HostArray.of(ElementType.UINT16, MemorySegment.ofArray(deep), 1, 1, 4));
    image("@deep.png -o @out.tif -- opacity value=1").succeeded();
    assertThat(Pictures.readLinear(folder.resolve("out.tif")).toFloatArray())
        .isEqualTo(Pictures.readLinear(folder.resolve("deep.png")).toFloatArray());
  }

  @Test
  void fitShrinksAndNeverEnlarges() {
    assertThat(image("@a.png -o @out.png --fit 30,30").succeeded().out()).contains("30 x 20");
    assertThat(image("@a.png -o @out.png --fit 300,300").succeeded().out()).contains("60 x 40");
  }

  @Test
  void qualitySetsTheSizeOfAJpeg() throws IOException {
    image("@a.png -o @good.jpg").succeeded();
    image("@a.png -o @poor.jpg --quality 10 --strip").succeeded();
    assertThat(bytes("poor.jpg").length).isLessThan(bytes("good.jpg").length);
  }

  @Test
  @Tag("slow")
  void repeatTimesTheGraph() {
    assertThat(image("@a.png -o @out.png --repeat 2 --json").succeeded().out())
        .contains("\"min_ms\":", "\"median_ms\":");
  }

  @Test
  void badInputWritesNothing() throws IOException {
    image("@a.png -o @out.png -- opactiy").refused("unknown operation 'opactiy'", "'opacity'");
    image("@a.png -o @out.png -- opacity valeu=1").refused("no property 'valeu'", "'value'");
    image("@a.png -o @out.png -- opacity value=11").refused("opacity value", "-10 to 10");
    image("@a.png -o @out.png opacity value=1").refused("after --");
    image("@none.png -o @out.png").refused("none.png", "no such file");
    image("@cut.png -o @out.png -- crop width=2 height=2").refused("cut.png");
    image("@a.png -o @out.png -- over aux=[ load path=@none.png ]")
        .refused("none.png", "no such file");
    image("-o @out.png -- checkerboard").refused("unbounded");
    image("-o @out.png -- color crop width=2000000 height=9").refused("limit");
    image("@a.png -o @out.png -- crop width=5").refused("empty");
    image("@a.png -o @out.jpg -- invert --quality 50").refused("--quality", "before --");
    image("@cut.png -o @new/er/").refused("cut.png");
    image("@a.png @b.tif -o @new --format webp").refused("a.webp", ".png");
    image("@a.png --in-place --skip-existing").refused("--skip-existing");
    image("@a.png -o @out.webp").refused("out.webp", ".png");
    image("@a.png -o @no/out.png").refused("no folder");
    image("@a.png -o @out.jpg --quality 0").refused("--quality");
    image("@a.png -o @out.png --fit 5").refused("--fit");
    image("@a.png @b.tif -o @new -- over aux=[ color ]").refused("unbounded");
    image("@a.png").refused("-o");
    assertThat(files("")).containsExactly("a.png", "b.tif", "cut.png");
  }

  @Test
  void aBatchGoesOnPastABadFileAndResumes() throws IOException {
    Outcome outcome = image("@a.png @cut.png @none.png @b.tif -o @out --format tif");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("cut.png", "none.png", "2 of 4");
    assertThat(files("out")).containsExactly("a.tif", "b.tif");
    assertThat(levels("out/b.tif")).isEqualTo(levels("a.png"));

    Files.writeString(folder.resolve("out/a.tif"), "kept");
    Files.delete(folder.resolve("out/b.tif"));
    image("@a.png @b.tif -o @out --format tif --skip-existing").succeeded();
    assertThat(folder.resolve("out/a.tif")).hasContent("kept");
    assertThat(folder.resolve("out/b.tif")).exists();
  }

  @Test
  void whatElseLiesAmongPicturesFailsAlone() throws IOException {
    Files.writeString(folder.resolve("notes.txt"), "holiday");
    Files.copy(folder.resolve("a.png"), folder.resolve("scan"));
    Files.createDirectory(folder.resolve("old"));
    Outcome outcome = image("@notes.txt @old @scan @a.png -o @out");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err())
        .contains("notes.txt: is not a PNG", "old: is a folder", "--format", "3 of 4");
    assertThat(files("out")).containsExactly("a.png");
  }

  @Test
  void inputsAreOverwrittenOnlyOnRequest() throws IOException {
    byte[] before = bytes("a.png");
    Files.createSymbolicLink(folder.resolve("link"), folder);
    Files.copy(folder.resolve("b.tif"), folder.resolve("a.tif"));
    image("@a.png -o @link/a.png").refused("--in-place");
    image("@a.png @b.tif -o @").refused("--in-place");
    image("@a.png @b.tif -o @new/..").refused("--in-place");
    image("@b.tif -o @a.png -- over aux=[ load path=@a.png ]").refused("--in-place");
    image("@a.png @b.tif --in-place -- over aux=[ load path=@a.png ]").refused("another result");
    image("@a.png @a.tif -o @out --format jpg").refused("both", "a.jpg");
    assertThat(bytes("a.png")).isEqualTo(before);

    image("@a.png -o @a.png --in-place -- crop width=3 height=2").succeeded();
    assertThat(levels("a.png")).hasSize(3 * 2 * 4);
  }

  @Test
  void pagesAfterTheFirstAreNotLostInPlace() throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
    try (var out = ImageIO.createImageOutputStream(folder.resolve("pages.tif").toFile())) {
      writer.setOutput(out);
      writer.prepareWriteSequence(null);
      for (int page = 0; page < 2; page++) {
        writer.writeToSequence(
            new IIOImage(new BufferedImage(4, 3, BufferedImage.TYPE_3BYTE_BGR), null, null), null);
      }
      writer.endWriteSequence();
    }
    byte[] before = bytes("pages.tif");
    image("@pages.tif --in-place -- invert").refused("pages.tif", "further pages");
    assertThat(bytes("pages.tif")).isEqualTo(before);
    image("@pages.tif -o @first.tif -- invert").succeeded();
    image("@first.tif --in-place -- invert").succeeded();
  }

  @Test
  void operationsAreListedAndDescribed() {
    assertThat(image("--list").succeeded().out()).contains("checkerboard", "over");
    assertThat(image("--describe gegl:checkerboard").succeeded().out())
        .contains("x=16", "at least 1");
    image("--describe checker").refused("'checkerboard'");
  }

  @Test
  void aFolderIsMirroredWithoutWhatIsNoPicture() throws IOException {
    Files.createDirectories(folder.resolve("in/day 2/late"));
    Files.createDirectories(folder.resolve("in/empty"));
    for (String name : List.of("A 1.PNG", "._A 1.PNG", "notes.txt", "day 2/late/A 1.PNG")) {
      Files.copy(folder.resolve("a.png"), folder.resolve("in/" + name));
    }
    Files.createSymbolicLink(folder.resolve("in/loop"), folder.resolve("in"));
    image("@in -o @in/web").refused("is a folder", "-r");
    image("-r @in/empty -o @in/web").refused("holds no");
    image("-r @in -o @in/web").succeeded();
    assertThat(files("in/web")).containsExactly("A 1.PNG", "day 2");
    assertThat(levels("in/web/day 2/late/A 1.PNG")).isEqualTo(levels("a.png"));

    Files.delete(folder.resolve("in/web/A 1.PNG"));
    assertThat(image("-r @in -o @in/web --skip-existing").succeeded().out().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("A 1.PNG: 60 x 40"),
            line -> assertThat(line).contains("late", "skipped"));
    image("-r @in -o @in").refused("--in-place");
    image("-r @in/web @b.tif -o @both --format jpg").succeeded();
    assertThat(files("both")).containsExactly("b.jpg", "web");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFolderSearchPassesOverSpecialFilesButReportsBrokenLinks() throws IOException {
    Path in = Files.createDirectories(folder.resolve("in"));
    Files.copy(folder.resolve("a.png"), in.resolve("a.png"));
    Files.createSymbolicLink(in.resolve("broken.png"), folder.resolve("gone.png"));
    Files.createSymbolicLink(in.resolve("special.png"), Path.of("/dev/null"));
    assertThat(image("-r @in -o @out").err()).contains("broken.png: no such file", "1 of 2");
    assertThat(files("out")).containsExactly("a.png");
  }

  @Test
  void aBatchIsToldInOrderThoughLaterPicturesEndFirst() throws IOException {
    Pictures.write(folder.resolve("big.png"), HostArray.zeros(ElementType.UINT8, 900, 900, 4));
    Outcome outcome = image("@big.png @cut.png @none.png @a.png @b.tif -o @out");
    assertThat(outcome.out()).containsSubsequence("big.png", "a.png", "b.tif");
    assertThat(outcome.err()).containsSubsequence("cut.png", "none.png", "2 of 5");
    image("@big.png @a.png @b.tif -o @tight --memory 1").succeeded();
    assertThat(bytes("tight/big.png")).isEqualTo(bytes("out/big.png"));
  }
}
