package dev.clove.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.twelvemonkeys.imageio.metadata.tiff.TIFF;
import dev.clove.formats.Pictures.Depth;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PictureRowsTest {
  private static final PictureWriter.Options PLAIN = PictureWriter.Options.standard();

  @TempDir Path folder;

  private Path sample(String name) throws IOException {
    try (var in = getClass().getResourceAsStream("/pictures/" + name)) {
      return Files.write(folder.resolve(name), in.readAllBytes());
    }
  }

  private static HostArray noise(ElementType type, int height, int width) {
    var random = new Random(1);
    if (type == ElementType.FLOAT32) {
      float[] values = new float[4 * height * width];
      for (int i = 0; i < values.length; i++) {
        values[i] = random.nextFloat(-1, 3);
      }
      return HostArray.of(values, height, width, 4);
    }
    byte[] bytes = new byte[4 * height * width * type.bytes()];
    random.nextBytes(bytes);
    return HostArray.of(type, MemorySegment.ofArray(bytes), height, width, 4);
  }

  private static HostArray rows(HostArray all, int top, int count) {
    long rowBytes = all.data().byteSize() / all.shape()[0];
    return HostArray.of(
        all.type(), all.data().asSlice(top * rowBytes, count * rowBytes), count, all.shape()[1], 4);
  }

  private static HostArray readAll(PictureReader reader) throws IOException {
    HostArray all = HostArray.zeros(reader.rowType(), reader.height(), reader.width(), 4);
    reader.read(0, all);
    return all;
  }

  private Path write(String name, HostArray pixels, PictureWriter.Options options)
      throws IOException {
    Path file = folder.resolve(name);
    int height = (int) pixels.shape()[0];
    try (var writer = PictureWriter.create(file, (int) pixels.shape()[1], height, options)) {
      for (int top = 0; top < height; top += 7) {
        writer.write(rows(pixels, top, Math.min(7, height - top)));
      }
      assertThat(file).doesNotExist();
      writer.finish();
    }
    return file;
  }

  private static byte[] bytes(HostArray array) {
    return array.data().toArray(ValueLayout.JAVA_BYTE);
  }

  @ParameterizedTest
  @CsvSource({
    "a.png, EIGHT_BIT",
    "a.png, SIXTEEN_BIT",
    "a.tif, EIGHT_BIT",
    "a.tif, SIXTEEN_BIT",
    "a.tif, FLOAT",
    "a.npy, FLOAT"
  })
  void bandsComeBackUnchangedInAnyOrder(String name, Depth depth) throws IOException {
    HostArray pixels = noise(depth.type(), 230, 301);
    try (var reader = PictureReader.open(write(name, pixels, PLAIN.withDepth(depth)))) {
      assertThat(List.of(reader.width(), reader.height(), reader.depth(), reader.rowType()))
          .isEqualTo(List.of(301, 230, depth, depth.type()));
      HostArray band = HostArray.zeros(depth.type(), 9, 301, 4);
      for (int top : new int[] {0, 9, 212, 5, 221, 221}) {
        reader.read(top, band);
        assertThat(band.data().mismatch(rows(pixels, top, 9).data())).isEqualTo(-1);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "interlaced.png",
        "turned.png",
        "turned.jpg",
        "packbits-tiles.tif",
        "lzw-differences.tif",
        "jpeg-strips.tif"
      })
  void rowsAreTheSameBackwardsAndWithLittleMemory(String name) throws IOException {
    Path file = sample(name);
    try (var roomy = PictureReader.open(file);
        var tight = PictureReader.open(file, 1500)) {
      HostArray expected = readAll(roomy);
      HostArray found = HostArray.zeros(expected.type(), expected.shape());
      for (int y = tight.height() - 1; y >= 0; y--) {
        tight.read(y, rows(found, y, 1));
      }
      assertThat(bytes(found)).isEqualTo(bytes(expected));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "rgb.jpg, EIGHT_BIT RGB uint8",
    "keyed.png, EIGHT_BIT RGBA uint8",
    "rgba16.png, SIXTEEN_BIT RGBA uint16",
    "cmyk.tif, EIGHT_BIT CMYK float32",
    "half.tif, FLOAT RGB float32"
  })
  void openingDescribesTheFile(String name, String expected) throws IOException {
    try (var reader = PictureReader.open(sample(name))) {
      assertThat("%s %s %s".formatted(reader.depth(), reader.channels(), reader.rowType()))
          .isEqualTo(expected);
    }
  }

  @Test
  void onlyTheKeyColourIsTransparent() throws IOException {
    assertThat(Pictures.readBytes(sample("keyed.png")).toFloatArray())
        .startsWith(3, 5, 250, 0, 11, 5, 246, 255);
  }

  @ParameterizedTest
  @ValueSource(ints = {255, 65535})
  void levelsAreThoseOfTheExactCurve(int max) {
    var levels = new Levels(Curve.SRGB, max);
    var random = new Random(1);
    float[] special = {Float.NaN, -1, 0, 1, 2, Float.POSITIVE_INFINITY};
    assertThat(
            IntStream.range(0, 50_000)
                .filter(
                    i -> {
                      float value =
                          i < special.length ? special[i] : random.nextFloat() * random.nextFloat();
                      return levels.nearest(value) != Srgb.quantise(Srgb.fromLinear(value), max);
                    }))
        .isEmpty();
  }

  @Test
  void droppedChannelsAreFlattenedAndWeighedInLinearLight() throws IOException {
    HostArray pixels = HostArray.of(new float[] {0, 0, 0, 0.5f, 0, 1, 0, 1}, 1, 2, 4);
    assertThat(
            Pictures.readBytes(write("a.png", pixels, PLAIN.withChannels(Channels.GREY)))
                .toFloatArray())
        .containsExactly(188, 188, 188, 255, 220, 220, 220, 255);
  }

  @Test
  void aGoodJpegKeepsColourAtFullResolution() throws IOException {
    float[] stripes = new float[16 * 16 * 4];
    for (int i = 0; i < 16 * 16; i++) {
      stripes[4 * i + 2 * (i % 2)] = 1;
      stripes[4 * i + 3] = 1;
    }
    Path file = write("a.jpg", HostArray.of(stripes, 16, 16, 4), PLAIN);
    assertThat(Arrays.copyOf(Pictures.readBytes(file).toFloatArray(), 8))
        .containsExactly(new float[] {255, 0, 0, 255, 0, 0, 255, 255}, within(16f));
  }

  @ParameterizedTest
  @CsvSource({"tif, CCITT T.6", "bmp, BI_RGB", "gif, LZW"})
  void blackAndWhiteIsGrey(String format, String compression) throws IOException {
    Path file = folder.resolve("page." + format);
    ImageWriter writer = ImageIoSink.fromJdk(ImageIO.getImageWritersBySuffix(format));
    ImageWriteParam options = writer.getDefaultWriteParam();
    options.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
    options.setCompressionType(compression);
    try (var out = ImageIO.createImageOutputStream(file.toFile())) {
      writer.setOutput(out);
      var page = new BufferedImage(8, 8, BufferedImage.TYPE_BYTE_BINARY);
      writer.write(null, new IIOImage(page, null, null), options);
    }
    try (var reader = PictureReader.open(file)) {
      assertThat(reader.channels()).isEqualTo(Channels.GREY);
    }
  }

  @Test
  void qualityChangesAJpegsSize() throws IOException {
    HostArray pixels = noise(ElementType.UINT8, 64, 64);
    assertThat(Files.size(write("low.jpg", pixels, PLAIN.withQuality(20))))
        .isLessThan(Files.size(write("high.jpg", pixels, PLAIN)) / 2);
  }

  @ParameterizedTest
  @CsvSource({"a.png, EIGHT_BIT, 0.003", "a.tif, FLOAT, 1e-6", "a.jpg, EIGHT_BIT, 0.01"})
  void aKeptProfileHoldsColoursOutsideSrgb(String name, Depth depth, float error)
      throws IOException {
    var wide = ICC_Profile.getInstance(ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData());
    byte[] green = wide.getData(ICC_Profile.icSigGreenColorantTag);
    ByteBuffer.wrap(green).putInt(8, 13000);
    wide.setData(ICC_Profile.icSigGreenColorantTag, green);
    var metadata = new PictureMetadata(wide.getData(), null);
    float[] color = {-0.2f, 0.9f, 0.3f, 1};
    Path file =
        write(name, HostArray.of(color, 1, 1, 4), PLAIN.withDepth(depth).withMetadata(metadata));
    try (var reader = PictureReader.open(file)) {
      assertThat(reader.metadata().profile().orElseThrow()).isEqualTo(wide.getData());
      assertThat(readAll(reader).toFloatArray()).containsExactly(color, within(error));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.jpg", "a.png", "a.tif"})
  void exifIsKeptUprightAndWithoutItsThumbnail(String name) throws IOException {
    Path kept;
    Path stripped;
    try (var reader = PictureReader.open(sample("camera.jpg"))) {
      kept = write(name, readAll(reader), PLAIN.withMetadata(reader.metadata()));
      stripped = write("stripped-" + name, readAll(reader), PLAIN);
    }
    try (var reader = PictureReader.open(kept)) {
      byte[] exif = reader.metadata().exif().orElseThrow();
      TiffDirectory tags = TiffDirectory.first(new Bytes.InMemory(exif));
      assertThat(reader.width()).isEqualTo(24);
      assertThat(tags.number(TIFF.TAG_ORIENTATION, 0)).isEqualTo(1);
      assertThat(tags.child(TIFF.TAG_EXIF_IFD).orElseThrow().number(0xa002, 24)).isEqualTo(24);
      assertThat(tags.child(TIFF.TAG_GPS_IFD).orElseThrow().numbers(2)).startsWith(12, 1, 30, 1);
      assertThat(tags.child(TIFF.TAG_EXIF_IFD).orElseThrow().number(0x8827, 0))
          .as("ISO")
          .isEqualTo(200);
      assertThat(tags.next()).isEmpty();
      assertThat(new String(exif, StandardCharsets.ISO_8859_1))
          .contains("Acme")
          .doesNotContain("\377\330\377");
    }
    try (var reader = PictureReader.open(stripped)) {
      assertThat(reader.metadata().exif()).isEmpty();
    }
  }

  @Test
  void aTiffPastFourGigabytesIsBig() throws IOException {
    PixelFormat format = PixelFormat.standard(Depth.EIGHT_BIT, Channels.RGBA);
    var out = new ByteArrayOutputStream();
    TiffSink.open(new Layout(40_000, 30_000, format), out).close();
    TiffDirectory tags = TiffDirectory.first(new Bytes.InMemory(out.toByteArray()));
    assertThat(tags.big()).isTrue();
    assertThat(tags.numbers(TIFF.TAG_STRIP_OFFSETS)).endsWith(out.size() + 160_000L * 29_999);
  }

  @Test
  void anUnfinishedPictureLeavesTheOldFile() throws IOException {
    Path file = Files.writeString(folder.resolve("a.png"), "old");
    try (var writer = PictureWriter.create(file, 3, 3, PLAIN)) {
      writer.write(noise(ElementType.UINT8, 2, 3));
      assertThatThrownBy(() -> writer.write(noise(ElementType.UINT8, 2, 3)))
          .hasMessageContaining("1 more rows");
      assertThatThrownBy(writer::finish).hasMessageContaining("only 2 of its 3 rows");
    }
    assertThatThrownBy(() -> PictureWriter.create(folder.resolve("a.jpg"), 70_000, 1, PLAIN))
        .hasMessageContaining("at most 65500");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("a.png");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.png", "a.tif", "a.npy", "a.jpg", "a.bmp"})
  void truncatedFilesAreRefusedByName(String name) throws IOException {
    Path file = write(name, noise(ElementType.UINT8, 40, 40), PLAIN);
    byte[] whole = Files.readAllBytes(file);
    for (int length : new int[] {7, 30, whole.length / 2, whole.length - 20}) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> Pictures.readBytes(file))
          .isInstanceOf(FormatException.class)
          .hasMessageMatching(".*" + name + ": is (truncated|damaged).*");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"interlaced.png", "keyed.png", "deflate.tif"})
  void aChangedByteIsFound(String name) throws IOException {
    Path file = sample(name);
    byte[] bytes = Files.readAllBytes(file);
    bytes[name.endsWith("png") ? bytes.length - 30 : 30] ^= 4;
    Files.write(file, bytes);
    assertThatThrownBy(() -> Pictures.readBytes(file)).hasMessageContaining(name + ": is damaged");
  }

  @ParameterizedTest
  @CsvSource({"6, is truncated", "1000000, is truncated", "2000000, sides are from 1 to 1048576"})
  void aHeaderThatPromisesMoreRowsIsRefused(int height, String message) throws IOException {
    Path file = write("a.png", noise(ElementType.UINT8, 5, 5), PLAIN);
    byte[] bytes = Files.readAllBytes(file);
    ByteBuffer.wrap(bytes).putInt(20, height);
    var checksum = new CRC32();
    checksum.update(bytes, 12, 17);
    ByteBuffer.wrap(bytes).putInt(29, (int) checksum.getValue());
    Files.write(file, bytes);
    assertThatThrownBy(() -> Pictures.readBytes(file)).hasMessageContaining(message);
  }

  @Test
  void anUnknownCompressionIsNamed() {
    assertThatThrownBy(() -> PictureReader.open(sample("zstandard.tif")))
        .hasMessageContaining("Zstandard");
  }
}
