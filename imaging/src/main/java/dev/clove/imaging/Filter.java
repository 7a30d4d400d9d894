package dev.clove.imaging;

import dev.clove.Source;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Plane;
import java.io.Serializable;
import java.util.List;

/**
 * An operation of your own: a function in OpenCL C that gives one pixel, and the margin within
 * which it reads. It is tiled and fused as the built-in operations are.
 *
 * {@snippet :
 * var emboss = Filter.of(Source.of("""
 *     float4 emboss(PASS, int x, int y, float depth) {
 *       return READ(x, y) + depth * (READ(x + 1, y + 1) - READ(x - 1, y - 1));
 *     }"""), "emboss", 1);
 * Graph result = photo.apply(emboss, 0.5f);
 * }
 *
 * <p>{@code x} and {@code y} are the position on the plane. {@code READ} gives linear light with
 * straight alpha, and the nearest pixel beyond the input's edge. A helper that reads is declared
 * with {@code PASS} and called with {@code PASS_ON}. The result has the input's bounds.
 */
public final class Filter implements Serializable {
  private static final long serialVersionUID = 1;

  private final String file;
  private final String text;
  private final String function;
  private final int margin;
  private final Abyss abyss;
  private final boolean premultiplied;

  private Filter(
      String file, String text, String function, int margin, Abyss abyss, boolean premultiplied) {
    this.file = file;
    this.text = text;
    this.function = function;
    this.margin = margin;
    this.abyss = abyss;
    this.premultiplied = premultiplied;
  }

  /**
   * A filter from a source's text, which is compiled when a graph is rendered.
   *
   * @param function a {@code float4 function(PASS, int x, int y, ...)}
   * @param margin the most columns or rows between a pixel and those that it reads
   */
  public static Filter of(Source source, String function, int margin) {
    if (!function.matches("[A-Za-z_]\\w*")) {
      throw new IllegalArgumentException("'" + function + "' is not the name of a function");
    }
    if (margin < 0) {
      throw new IllegalArgumentException("a margin cannot be negative: " + margin);
    }
    return new Filter(source.name(), source.text(), function, margin, Abyss.CLAMP, false);
  }

  /** Reading this beyond the input's edge. */
  public Filter withAbyss(Abyss abyss) {
    return new Filter(file, text, function, margin, abyss, premultiplied);
  }

  /** Reading and giving colours multiplied by alpha, as a blur should. */
  public Filter premultiplied() {
    return new Filter(file, text, function, margin, abyss, true);
  }

  Plane apply(Plane input, List<Object> arguments) {
    return input
        .as(premultiplied ? Format.PREMULTIPLIED : Format.LINEAR)
        .extend(abyss)
        .gather(
            new Code(file, text).call(function, arguments.toArray()),
            region -> region.grown(margin, margin))
        .crop(input.bounds());
  }
}
