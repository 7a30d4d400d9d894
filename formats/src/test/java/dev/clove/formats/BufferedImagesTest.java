package dev.clove.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BufferedImagesTest {
  /** Java's own conversion is right for every type but the grey ones. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 13})
  void everyTypeComesBackAsItWas(int type) {
    var image = new BufferedImage(9, 5, type).getSubimage(1, 1, 7, 3);
    int[] argb = new Random(1).ints(21).map(color -> color | 0x8000_0000).toArray();
    image.setRGB(0, 0, 7, 3, argb, 0, 7);
    HostArray pixels = BufferedImages.toArray(image);
    int[] expected = image.getRGB(0, 0, 7, 3, null, 0, 7);
    assertThat(BufferedImages.toImage(pixels, type).getRGB(0, 0, 7, 3, null, 0, 7))
        .isEqualTo(expected);
    int[] found =
        BufferedImages.toImage(pixels, BufferedImage.TYPE_INT_ARGB).getRGB(0, 0, 7, 3, null, 0, 7);
    for (int i = 0; i < 4 * found.length; i++) {
      int shift = 8 * (i % 4);
      assertThat((found[i / 4] >> shift) & 0xff)
          .isCloseTo((expected[i / 4] >> shift) & 0xff, within(1));
    }
  }

  @ParameterizedTest
  @CsvSource({"10, 128", "11, 32896"})
  void greyHasTheSrgbCurve(int type, int level) {
    float[] grey = {0.2158605f, 0.2158605f, 0.2158605f, 1};
    BufferedImage image = BufferedImages.toImage(HostArray.of(grey, 1, 1, 4), type);
    assertThat(image.getRaster().getSample(0, 0, 0)).isEqualTo(level);
    assertThat(BufferedImages.toArray(image).toFloatArray()).startsWith(level, level, level);
  }

  @Test
  void premultipliedLinearFloatsAreNotClipped() {
    var model =
        new ComponentColorModel(
            ColorSpace.getInstance(ColorSpace.CS_LINEAR_RGB),
            true,
            true,
            Transparency.TRANSLUCENT,
            DataBuffer.TYPE_FLOAT);
    var image = new BufferedImage(model, model.createCompatibleWritableRaster(1, 1), true, null);
    float[] color = {-1, 0.25f, 6, 0.5f};
    BufferedImages.copy(HostArray.of(color, 1, 1, 4), image);
    assertThat(image.getRaster().getPixel(0, 0, new float[4]))
        .containsExactly(-0.5f, 0.125f, 3, 0.5f);
    assertThat(BufferedImages.toArray(image).toFloatArray()).containsExactly(color);
  }
}
