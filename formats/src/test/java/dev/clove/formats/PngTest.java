package dev.clove.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the PNG codec with the JDK's. */
class PngTest {
  private static final int SIDE = 40;

  @TempDir Path folder;

  private static void assertAgreement(Path file) throws IOException {
    assertThat(Pictures.readLinear(file).toFloatArray())
        .isEqualTo(linear(ImageIO.read(file.toFile()), file.resolveSibling("theirs.tif")));
  }

  private static float[] linear(BufferedImage image, Path scratch) throws IOException {
    Pictures.write(scratch, BufferedImages.toArray(image));
    return Pictures.readLinear(scratch).toFloatArray();
  }

  private static void chunk(OutputStream file, String type, byte[] data, int length)
      throws IOException {
    ByteBuffer chunk =
        ByteBuffer.allocate(length + 12)
            .putInt(length)
            .put(type.getBytes(US_ASCII))
            .put(data, 0, length);
    var checksum = new CRC32();
    checksum.update(chunk.array(), 4, length + 4);
    file.write(chunk.putInt((int) checksum.getValue()).array());
  }

  /** A square picture whose data comes in chunks of 7 bytes, after an empty one. */
  private Path png(int bits, int type, byte[] rows) throws IOException {
    var compressed = new ByteArrayOutputStream();
    try (var out = new DeflaterOutputStream(compressed)) {
      out.write(rows);
    }
    var file = new ByteArrayOutputStream();
    file.write(new byte[] {-119, 'P', 'N', 'G', 13, 10, 26, 10});
    ByteBuffer header = ByteBuffer.allocate(13).putInt(SIDE).putInt(SIDE);
    chunk(file, "IHDR", header.put((byte) bits).put((byte) type).array(), 13);
    byte[] data = compressed.toByteArray();
    chunk(file, "IDAT", data, 0);
    for (int at = 0; at < data.length; at += 7) {
      chunk(file, "IDAT", Arrays.copyOfRange(data, at, at + 7), Math.min(7, data.length - at));
    }
    chunk(file, "IEND", data, 0);
    return Files.write(folder.resolve("a.png"), file.toByteArray());
  }

  @ParameterizedTest
  @CsvSource({"1, 0, 1", "4, 0, 1", "8, 0, 1", "16, 4, 2", "8, 2, 3", "16, 6, 4"})
  void everyFilterIsUndone(int bits, int type, int samples) throws IOException {
    int length = 1 + SIDE * samples * bits / 8;
    byte[] rows = new byte[SIDE * length];
    new Random(bits).nextBytes(rows);
    for (int y = 0; y < SIDE; y++) {
      rows[y * length] = (byte) (4 - y % 5);
    }
    assertAgreement(png(bits, type, rows));
  }

  @ParameterizedTest
  @ValueSource(ints = {BufferedImage.TYPE_BYTE_BINARY, BufferedImage.TYPE_INT_ARGB})
  void anInterlacedPictureMayLackSomePasses(int type) throws IOException {
    var random = new Random(type);
    ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
    ImageWriteParam interlacing = writer.getDefaultWriteParam();
    interlacing.setProgressiveMode(ImageWriteParam.MODE_DEFAULT);
    for (int width : new int[] {1, 2, 4, 5, 9}) {
      for (int height : new int[] {1, 2, 4, 5, 9}) {
        var image = new BufferedImage(width, height, type);
        image.setRGB(0, 0, width, height, random.ints(81).toArray(), 0, width);
        Path file = folder.resolve(width + "x" + height + ".png");
        try (var out = ImageIO.createImageOutputStream(file.toFile())) {
          writer.setOutput(out);
          writer.write(null, new IIOImage(image, null, null), interlacing);
        }
        assertAgreement(file);
      }
    }
  }

  @Test
  void whatIsWrittenInManyChunksIsReadByTheJdk() throws IOException {
    Path file = folder.resolve("a.png");
    var noise = HostArray.of(new Random(1).doubles(200 * 200 * 4).toArray(), 200, 200, 4);
    Pictures.write(file, noise, Pictures.Depth.SIXTEEN_BIT);
    assertAgreement(file);
  }

  @Test
  void wrongDataUnderRightChecksumsIsRefused() throws IOException {
    byte[] rows = new byte[SIDE * (SIDE + 1)];
    assertThatThrownBy(() -> Pictures.readBytes(png(8, 0, Arrays.copyOf(rows, rows.length - 1))))
        .hasMessageContaining("a.png: is truncated");
    assertThatThrownBy(() -> Pictures.readBytes(png(8, 5, rows)))
        .hasMessageContaining("colour type");
    rows[SIDE + 1] = 5;
    assertThatThrownBy(() -> Pictures.readBytes(png(8, 0, rows))).hasMessageContaining("type 5");
  }
}
