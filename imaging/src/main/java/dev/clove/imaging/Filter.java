package dev.clove.imaging;

import dev.clove.Source;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Code;
import dev.clove.imaging.model.Format;
import dev.clove.imaging.model.Plane;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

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
 * with {@code PASS} and called with {@code PASS_ON}. The result has the input's bounds. {@link
 * #ofKernel} takes a whole kernel instead.
 */
public final class Filter implements Serializable {
  private static final long serialVersionUID = 1;

  /** What a filter runs: a function of one pixel, or else a whole kernel. */
  private record Body(String file, String text, String function, boolean kernel, int margin)
      implements Serializable {
    Body {
      if (!function.matches("[A-Za-z_]\\w*")) {
        throw new IllegalArgumentException("'" + function + "' is not the name of a function");
      }
      if (margin < 0) {
        throw new IllegalArgumentException("a margin cannot be negative: " + margin);
      }
    }
  }

  private final Body body;
  private final Abyss abyss;
  private final boolean premultiplied;

  private Filter(Body body, Abyss abyss, boolean premultiplied) {
    this.body = body;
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
    return new Filter(
        new Body(source.name(), source.text(), function, false, margin), Abyss.CLAMP, false);
  }

  /**
   * A filter from an ordinary kernel, which is launched once for each tile and is not fused. The
   * global size is the tile's width and height. {@code out} has the tile's rows end to end, and
   * {@code in} those of the tile with {@code margin} more pixels on every side.
   *
   * @param kernel a {@code kernel void f(global const float4 *in, global float4 *out, ...)}
   */
  public static Filter ofKernel(Source source, String kernel, int margin) {
    return new Filter(
        new Body(source.name(), source.text(), kernel, true, margin), Abyss.CLAMP, false);
  }

  /** Reading this beyond the input's edge. */
  public Filter withAbyss(Abyss abyss) {
    return new Filter(body, abyss, premultiplied);
  }

  /** Reading and giving colours multiplied by alpha, as a blur should. */
  public Filter premultiplied() {
    return new Filter(body, abyss, true);
  }

  Plane apply(Plane input, List<Object> arguments) {
    Plane pixels = input.as(premultiplied ? Format.PREMULTIPLIED : Format.LINEAR).extend(abyss);
    Call call = new Code(body.file, body.text, false).call(body.function, arguments.toArray());
    UnaryOperator<Region> needs = region -> region.grown(body.margin, body.margin);
    return (body.kernel ? pixels.launch(call, needs) : pixels.gather(call, needs))
        .crop(input.bounds());
  }
}
