package dev.clove.formats;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files under {@code pictures} hold {@link #ramp}, 32 × 24, saved by other programs. */
class PicturesTest {
  @TempDir Path folder;

  private static int ramp(int x, int y, int channel) {
    return new int[] {8 * x + 3, 10 * y + 5, 250 - 4 * x - 3 * y}[channel];
  }

  private Path sample(String name) throws IOException {
    try (var in = getClass().getResourceAsStream("/pictures/" + name)) {
      return Files.write(folder.resolve(name), in.readAllBytes());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "rgb.jpg, 3",
    "progressive.jpg, 3",
    "cmyk.jpg, 3",
    "ycck.jpg, 4",
    "cmyk.tif, 0",
    "interlaced.png, 0",
    "keyed.png, 0",
    "lzw-differences.tif, 0",
    "packbits-tiles.tif, 0",
    "deflate.tif, 0",
    "jpeg-strips.tif, 10",
    "palette.tif, 24",
    "planar.tif, 0",
    "tiled-bigtiff.tif, 0",
    "rgba16.png, 0",
    "rgb16.tif, 0",
    "premultiplied.tif, 4",
    "linear-gamma.png, 13"
  })
  void everyKindOfFileGivesTheSameColours(String name, double levels) throws IOException {
    HostArray picture = Pictures.readLinear(sample(name));
    assertThat(picture.shape()).containsExactly(24, 32, 4);
    for (int pixel = 0; pixel < 24 * 32; pixel++) {
      for (int c = 0; c < 3; c++) {
        assertThat(255 * Srgb.fromLinear(picture.getDouble(4L * pixel + c)))
            .isCloseTo(ramp(pixel % 32, pixel / 32, c), within(levels + 1e-3));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"half.tif, 128", "float-deflate-tiles.tif, 255", "float-lzw.tif, 255"})
  void floatsAreLinearAndUnclamped(String name, double scale) throws IOException {
    HostArray picture = Pictures.readLinear(sample(name));
    for (int pixel = 0; pixel < 24 * 32; pixel++) {
      for (int c = 0; c < 3; c++) {
        assertThat(picture.getDouble(4L * pixel + c))
            .isCloseTo(ramp(pixel % 32, pixel / 32, c) / scale, within(1e-6));
      }
    }
  }

  @Test
  void greyHasTheSrgbCurve() throws IOException {
    var image = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setSample(0, 0, 0, 128);
    Path file = png(image);
    assertThat(Pictures.readLinear(file).toFloatArray())
        .containsExactly(0.2158605f, 0.2158605f, 0.2158605f, 1f);
    assertThat(Pictures.readBytes(file).toFloatArray()).containsExactly(128, 128, 128, 255);
    assertThat(Pictures.readBytes(sample("white-is-zero.tif")).getDouble(4)).isEqualTo(11);
  }

  @Test
  void paletteKeepsItsAlpha() throws IOException {
    var palette =
        new IndexColorModel(
            1, 2, new byte[] {1, 2}, new byte[] {3, 4}, new byte[] {5, 6}, new byte[] {70, -1});
    var image = new BufferedImage(2, 1, BufferedImage.TYPE_BYTE_BINARY, palette);
    image.getRaster().setSample(1, 0, 0, 1);
    assertThat(Pictures.readBytes(png(image)).toFloatArray())
        .containsExactly(1, 3, 5, 70, 2, 4, 6, 255);
  }

  /** The stored picture is 1 2 3 above 4 5 6. */
  @ParameterizedTest
  @CsvSource({
    "1, 3, 123456", "2, 3, 321654", "3, 3, 654321", "4, 3, 456123",
    "5, 2, 142536", "6, 2, 415263", "7, 2, 635241", "8, 2, 362514"
  })
  void exifTurnsThePictureUpright(byte code, int width, String expected) throws IOException {
    var image = new BufferedImage(3, 2, BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setPixels(0, 0, 3, 2, new int[] {1, 2, 3, 4, 5, 6});
    byte[] exif = {
      'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 18, 0, 3, 0, 0, 0, 1, 0, code, 0, 0, 0, 0, 0, 0
    };
    HostArray upright = Pictures.readBytes(withChunk(png(image), "eXIf", exif));
    var found = new StringBuilder();
    for (long pixel = 0; pixel < 6; pixel++) {
      found.append((int) upright.getDouble(4 * pixel));
    }
    assertThat(found).hasToString(expected);
    assertThat(upright.shape()[1]).isEqualTo(width);
  }

  @ParameterizedTest
  @ValueSource(strings = {"turned.jpg", "turned.png"})
  void camerasPicturesAreUpright(String name) throws IOException {
    HostArray picture = Pictures.readBytes(sample(name));
    assertThat(picture.shape()).containsExactly(32, 24, 4);
    assertThat(picture.getDouble(1)).isCloseTo(ramp(0, 23, 1), within(3.0));
  }

  @Test
  void embeddedProfileGivesCurvesAndPrimaries() throws IOException {
    var swapped =
        ICC_Profile.getInstance(ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData());
    byte[] red = swapped.getData(ICC_Profile.icSigRedColorantTag);
    swapped.setData(
        ICC_Profile.icSigRedColorantTag, swapped.getData(ICC_Profile.icSigBlueColorantTag));
    swapped.setData(ICC_Profile.icSigBlueColorantTag, red);
    Path file = withProfile(0x336699, swapped);
    assertThat(Pictures.readLinear(file).toFloatArray())
        .containsExactly(new float[] {0.6f, 0.4f, 0.2f, 1}, within(1e-3f));
    assertThat(Pictures.readBytes(file).toFloatArray()).containsExactly(0x33, 0x66, 0x99, 255);
  }

  @Test
  void anSrgbProfileChangesNothing() throws IOException {
    Path file = withProfile(0x808080, ICC_Profile.getInstance(ColorSpace.CS_sRGB));
    assertThat(Pictures.readLinear(file).toFloatArray())
        .containsExactly(0.2158605f, 0.2158605f, 0.2158605f, 1f);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.png", "a.TIF"})
  void everyByteSurvivesLinearLight(String name) throws IOException {
    byte[] levels = new byte[256 * 4];
    for (int i = 0; i < levels.length; i++) {
      levels[i] = (byte) (i / 4 + 64 * i);
    }
    Path file = folder.resolve(name);
    Pictures.write(file, HostArray.of(ElementType.UINT8, MemorySegment.ofArray(levels), 16, 16, 4));
    Pictures.write(file, Pictures.readLinear(file), Pictures.Depth.EIGHT_BIT);
    assertThat(Pictures.readBytes(file).data().toArray(JAVA_BYTE)).isEqualTo(levels);
  }

  @Test
  void deepFormatsKeepTheirDepth() throws IOException {
    float[] values = {-0.5f, 1e-6f, 40f, 0.25f};
    Pictures.write(folder.resolve("a.tif"), HostArray.of(values, 1, 1, 4));
    assertThat(Pictures.readLinear(folder.resolve("a.tif")).toFloatArray()).isEqualTo(values);

    var grey = HostArray.of(ElementType.UINT16, MemorySegment.ofArray(new short[] {12345}), 1, 1);
    Pictures.write(folder.resolve("a.png"), grey);
    assertThat(ImageIO.read(folder.resolve("a.png").toFile()).getRaster().getSample(0, 0, 0))
        .isEqualTo(12345);
  }

  @Test
  void jpegIsFlattenedOnWhite() throws IOException {
    Pictures.write(folder.resolve("a.jpg"), HostArray.of(new float[4], 1, 1, 4));
    assertThat(Pictures.readBytes(folder.resolve("a.jpg")).toFloatArray()).containsOnly(255);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rgb.jpg", "rgba16.png", "planar.tif", "half.tif", "float-lzw.tif"})
  void truncatedFilesAreRefusedByName(String name) throws IOException {
    Path file = sample(name);
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length * 2 / 3));
    assertThatThrownBy(() -> Pictures.readLinear(file))
        .isInstanceOf(FormatException.class)
        .hasMessageMatching(".*" + name + ": is (truncated|damaged).*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gif", "jpg"})
  void aFileThatEndsAnywhereIsCalledTruncated(String kind) throws IOException {
    Path file = folder.resolve("a." + kind);
    ImageIO.write(new BufferedImage(24, 24, BufferedImage.TYPE_3BYTE_BGR), kind, file.toFile());
    byte[] whole = Files.readAllBytes(file);
    for (int length = 4; length < whole.length - 2; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> Pictures.readBytes(file)).hasMessage(file + ": is truncated");
    }
  }

  @Test
  void whatIsNoPictureIsRefused() throws IOException {
    Path text = Files.writeString(folder.resolve("a.png"), "<html>");
    assertThatThrownBy(() -> Pictures.readBytes(text)).hasMessageContaining("is not a PNG");
    assertThatThrownBy(() -> Pictures.write(text, HostArray.of(new float[4], 4)))
        .hasMessageContaining("height,width");
    assertThatThrownBy(() -> Pictures.write(text, HostArray.zeros(ElementType.INT32, 2, 2)))
        .hasMessageContaining("not int32");
    assertThat(text).hasContent("<html>");
  }

  private Path png(BufferedImage image) throws IOException {
    Path file = folder.resolve("made.png");
    ImageIO.write(image, "png", file.toFile());
    return file;
  }

  private Path withProfile(int rgb, ICC_Profile profile) throws IOException {
    var image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, rgb);
    var chunk = new ByteArrayOutputStream();
    chunk.write(new byte[] {'p', 0, 0});
    try (var out = new DeflaterOutputStream(chunk)) {
      out.write(profile.getData());
    }
    return withChunk(png(image), "iCCP", chunk.toByteArray());
  }

  private static Path withChunk(Path png, String type, byte[] data) throws IOException {
    byte[] old = Files.readAllBytes(png);
    int afterHeader = 33;
    var out = ByteBuffer.allocate(old.length + data.length + 12);
    out.put(old, 0, afterHeader).putInt(data.length);
    out.put(type.getBytes(StandardCharsets.US_ASCII)).put(data);
    var crc = new CRC32();
    crc.update(out.array(), afterHeader + 4, data.length + 4);
    out.putInt((int) crc.getValue()).put(old, afterHeader, old.length - afterHeader);
    return Files.write(png, out.array());
  }
}
