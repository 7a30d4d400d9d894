package dev.clove.spark;

import dev.clove.Scalar;
import dev.clove.formats.HostArray;
import dev.clove.spark.internal.nio.Places;
import dev.clove.spark.internal.stencil.Contents;
import java.io.IOException;

/** What a grid of a {@link SparkStencils} starts as. Each block makes or reads its own cells. */
public final class GridSource {
  private interface Opener {
    Contents open(String name, Places places) throws IOException;
  }

  private final Opener opener;

  private GridSource(Opener opener) {
    this.opener = opener;
  }

  Contents open(String name, Places places) throws IOException {
    try {
      return opener.open(name, places);
    } catch (IllegalArgumentException wrong) {
      throw new IllegalArgumentException("'" + name + "': " + wrong.getMessage(), wrong);
    }
  }

  /** Zeros, of {@link Scalar#FLOAT} or {@link Scalar#DOUBLE}. */
  public static GridSource zeros(Scalar type, long... shape) {
    long[] extents = shape.clone();
    return new GridSource((name, _) -> Contents.zeros(name, type, extents));
  }

  /** In C order, the floats or doubles that {@code new SplittableRandom(seed)} gives. */
  public static GridSource random(long seed, Scalar type, long... shape) {
    long[] extents = shape.clone();
    return new GridSource((name, _) -> Contents.random(name, type, extents, seed));
  }

  /**
   * A path or URL that the executors can read, and that does not change during the run. A {@code
   * .npy} file gives floats if those hold its type, or else doubles. A picture gives height × width
   * × 4 floats of linear RGBA.
   */
  public static GridSource file(String file) {
    return new GridSource((name, places) -> Contents.file(name, file, places));
  }

  /**
   * A small array of {@code float32} or {@code float64}, which {@link SparkStencils#start} copies
   * and sends to every executor.
   */
  public static GridSource of(HostArray values) {
    return new GridSource((name, _) -> Contents.of(name, values));
  }
}
