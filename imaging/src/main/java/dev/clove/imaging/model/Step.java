package dev.clove.imaging.model;

import dev.clove.Range;
import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** How a {@link Plane} comes from its inputs. Every operation is made of these few steps. */
public sealed interface Step {
  /** Stored pixels, which exist only within the picture. */
  record Read(Picture picture) implements Step {}

  /** A function of the position. */
  record Generate(Call call) implements Step {}

  /** A function of the inputs' pixels at the same position. */
  record Point(Call call) implements Step {
    /** Changes nothing, and is never fused into the kernel that uses it. */
    public static final Call APART = Code.PIXELS.call("apart");
  }

  /** The input, moved by whole pixels. */
  record Shift(int columns, int rows) implements Step {}

  /** The input inside a region, and an abyss outside. */
  record Clip(Region region, Abyss abyss) implements Step {}

  /** A step that reads its input at positions of its own choice. */
  sealed interface Pass extends Step {
    Call call();

    /** From a region of the output to the region of the input that it reads. */
    UnaryOperator<Region> needs();
  }

  /** A kernel that knows nothing of the engine, and takes a tile and its margin as plain arrays. */
  record Plain(Call call, UnaryOperator<Region> needs) implements Pass {}

  /** A function that gives one pixel. */
  record Gather(Call call, UnaryOperator<Region> needs) implements Pass {}

  /**
   * A kernel that shares out the pixels among its work-items as it likes.
   *
   * @param byChannel whether it moves single floats, so that nothing can be fused with it
   */
  record Sweep(
      Call call, UnaryOperator<Region> needs, Function<Region, Range> range, boolean byChannel)
      implements Pass {}
}
