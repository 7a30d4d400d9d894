package dev.clove.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.clove.formats.Channels;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.PictureReader;
import dev.clove.formats.Pictures;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the files that {@code clove image} writes keep of those that it reads. */
class ImageFilesTest {
  private static final Path CAMERA =
      Outcome.PROJECT.resolve("formats/src/test/resources/pictures/camera.jpg");

  @TempDir Path folder;

  private void image(String line) {
    Outcome.of(folder, "image --device cpu " + line).succeeded();
  }

  private void noise(String name, ElementType type, int height, int width, int channels)
      throws IOException {
    var random = new Random(1);
    float[] floats = new float[height * width * channels];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = random.nextFloat();
    }
    MemorySegment bytes =
        MemorySegment.ofArray(floats).asSlice(0, (long) floats.length * type.bytes());
    Pictures.write(folder.resolve(name), HostArray.of(type, bytes, height, width, channels));
  }

  private float[] linear(String name) throws IOException {
    return Pictures.readLinear(folder.resolve(name)).toFloatArray();
  }

  @ParameterizedTest
  @CsvSource({
    "1, UINT8, png, gaussian-blur, GREY",
    "3, FLOAT32, tif, gaussian-blur, RGB",
    "2, UINT16, tif, nop, GREY_ALPHA",
    "4, UINT8, png, over aux=[ rectangle x=0 y=0 width=200 height=100 ], RGBA",
    "3, UINT8, png, opacity value=0.99, RGBA",
    "1, UINT8, png, opacity value=0.99, GREY_ALPHA",
    "1, UINT8, png, over aux=[ rectangle x=2 y=99 width=1 height=1 color=red ], RGB"
  })
  @Tag("slow")
  void aResultHasItsInputsChannelsAndThoseThatItNeeds(
      int count, ElementType type, String format, String chain, Channels expected)
      throws IOException {
    noise("in." + format, type, 100, 200, count);
    image("@in.%s -o @out.%1$s --memory 1 -- %s".formatted(format, chain));
    image("@in.%s -o @all.npy -- %s".formatted(format, chain));
    try (var reader = PictureReader.open(folder.resolve("out." + format))) {
      assertThat(reader.channels()).isEqualTo(expected);
    }
    assertThat(linear("out." + format)).containsExactly(linear("all.npy"), within(0.005f));
    assertThat(folder).isDirectoryNotContaining("glob:**.part");
  }

  @ParameterizedTest
  @CsvSource({"UINT8, 3", "UINT16, 4", "FLOAT32, 1"})
  void aCompressedTiffIsSmallerAndTheSame(ElementType type, int channels) throws IOException {
    noise("in.tif", type, 200, 200, channels);
    image("@in.tif -o @plain.tif -- scale-ratio x=2 y=1 sampler=nearest");
    image("@in.tif -o @small.tif --compress -- scale-ratio x=2 y=1 sampler=nearest");
    assertThat(linear("small.tif")).isEqualTo(linear("plain.tif"));
    assertThat(Files.size(folder.resolve("small.tif")))
        .isLessThan(Files.size(folder.resolve("plain.tif")) * 9 / 10);
    assertThat(samples("small.tif")).isEqualTo(samples("plain.tif"));
  }

  /** As another library reads them. */
  private float[] samples(String name) throws IOException {
    return ImageIO.read(folder.resolve(name).toFile())
        .getRaster()
        .getPixels(0, 0, 400, 200, (float[]) null);
  }

  @ParameterizedTest
  @ValueSource(strings = {"jpg", "png", "tif"})
  void exifDataIsKeptUprightUnlessStripped(String format) throws IOException {
    Files.copy(CAMERA, folder.resolve("in.jpg"));
    image("@in.jpg -o @kept." + format + " --quality 100");
    image("@in.jpg -o @bare." + format + " --quality 100 --strip");
    try (var in = PictureReader.open(CAMERA);
        var kept = PictureReader.open(folder.resolve("kept." + format));
        var bare = PictureReader.open(folder.resolve("bare." + format))) {
      assertThat(kept.metadata().exif()).isPresent();
      assertThat(bare.metadata().exif()).isEmpty();
      assertThat(kept.width()).isEqualTo(in.width()).isEqualTo(bare.width());
    }
    assertThat(linear("kept." + format)).isEqualTo(linear("bare." + format));
  }

  @ParameterizedTest
  @ValueSource(strings = {"jpg", "png", "tif"})
  void aProfileIsAppliedAndKeptUnlessStripped(String format) throws IOException {
    byte[] profile = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
    image("-o @plain.jpg -- color value=#404040 crop width=8 height=8");
    byte[] jpeg = Files.readAllBytes(folder.resolve("plain.jpg"));
    int afterJfif = 4 + ByteBuffer.wrap(jpeg).getShort(4);
    ByteBuffer tagged = ByteBuffer.allocate(jpeg.length + 18 + profile.length);
    tagged.put(jpeg, 0, afterJfif).putShort((short) 0xffe2).putShort((short) (16 + profile.length));
    tagged.put("ICC_PROFILE\0\1\1".getBytes(ISO_8859_1)).put(profile);
    Files.write(
        folder.resolve("in.jpg"), tagged.put(jpeg, afterJfif, jpeg.length - afterJfif).array());

    image("@in.jpg -o @kept." + format + " -- exposure exposure=1");
    image("@in.jpg -o @bare." + format + " --strip -- exposure exposure=1");
    try (var kept = PictureReader.open(folder.resolve("kept." + format));
        var bare = PictureReader.open(folder.resolve("bare." + format))) {
      assertThat(kept.metadata().profile().orElseThrow()).isEqualTo(profile);
      assertThat(bare.metadata().profile()).isEmpty();
    }
    assertThat(linear("kept." + format)[0]).isCloseTo(2 * 0x40 / 255f, within(0.01f));
    assertThat(linear("bare." + format)[0]).isCloseTo(2 * 0x40 / 255f, within(0.01f));
  }
}
