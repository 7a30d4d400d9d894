package dev.clove.stencil.divide;

import dev.clove.Scalar;
import dev.clove.formats.ElementType;
import dev.clove.stencil.Stencil;
import dev.clove.stencil.StencilException;
import dev.clove.stencil.bind.Layout;
import dev.clove.stencil.model.Script;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stencil, the shapes of its grids, and the block that owns each cell. Every grid is cut across
 * one axis into as many slabs as there are blocks, so grids of different sizes are cut at like
 * places. Any ownership gives the same result: it decides only how much is exchanged.
 */
public final class Division implements Serializable {
  private static final long serialVersionUID = 1;

  /** Slabs are cut across the first axis that leaves them this thick, or else the longest. */
  private static final int THICK = 32;

  /** A patch is one Java array. */
  private static final long LARGEST_PATCH = 1L << 30;

  /** A grid without its values. */
  public record Shape(String name, Scalar type, long[] extents) implements Serializable {
    /** Refuses what no grid can be. */
    public Shape {
      var _ = layout(type, extents);
    }

    public ElementType elementType() {
      return type == Scalar.FLOAT ? ElementType.FLOAT32 : ElementType.FLOAT64;
    }

    public Cells cells() {
      return Cells.whole(extents);
    }

    public long bytes() {
      return layout().cells() * type.bytes();
    }

    Layout layout() {
      return layout(type, extents);
    }

    private static Layout layout(Scalar type, long[] extents) {
      return new Layout(type, Arrays.stream(extents).boxed().toList(), 64);
    }
  }

  private final Script script;
  private final Shape[] grids;
  private final String[] scalars;
  private final int[] axes;
  private final int blocks;
  private transient @Nullable Listing listing;

  /**
   * Cuts the grids into {@code blocks} blocks, or as many as the largest has slices.
   *
   * @throws StencilException if the stencil does not fit the grids
   */
  public Division(Stencil stencil, List<Shape> grids, Set<String> scalars, int blocks) {
    script = script(stencil);
    this.grids = grids.toArray(Shape[]::new);
    this.scalars = scalars.toArray(String[]::new);
    listing = new Listing(script, grids, scalars);
    long[] main =
        grids.stream()
            .max(Comparator.comparingLong(Shape::bytes))
            .orElseThrow(() -> new IllegalArgumentException("a stencil needs at least one grid"))
            .extents();
    int axis =
        IntStream.range(0, main.length)
            .filter(each -> main[each] >= (long) THICK * blocks)
            .findFirst()
            .orElse(nearest(main, Arrays.stream(main).max().orElseThrow()));
    this.blocks = (int) Math.min(blocks, main[axis]);
    axes =
        grids.stream()
            .map(Shape::extents)
            .mapToInt(each -> each.length == main.length ? axis : nearest(each, main[axis]))
            .toArray();
    for (int grid = 0; grid < axes.length; grid++) {
      Shape shape = grids.get(grid);
      long slices = shape.extents()[axes[grid]];
      if (shape.bytes() / slices * Math.ceilDiv(slices, this.blocks) > LARGEST_PATCH) {
        throw new IllegalArgumentException(
            "'%s' is %s: in %s blocks, one would hold more than 1 GiB of it"
                .formatted(shape.name(), shape.layout(), this.blocks));
      }
    }
  }

  /** An accessor would put the model into the exported API. */
  private static Script script(Stencil stencil) {
    try {
      return (Script)
          MethodHandles.privateLookupIn(Stencil.class, MethodHandles.lookup())
              .findVarHandle(Stencil.class, "script", Script.class)
              .get(stencil);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static int nearest(long[] extents, long wanted) {
    return IntStream.range(0, extents.length)
        .boxed()
        .min(Comparator.comparingLong(axis -> Math.abs(extents[axis] - wanted)))
        .orElseThrow();
  }

  public int blocks() {
    return blocks;
  }

  public List<Shape> grids() {
    return List.of(grids);
  }

  /** The cells of a grid that a block owns. There may be none. */
  public Cells owned(int block, int grid) {
    return grids[grid].cells().with(axes[grid], cut(block, grid), cut(block + 1, grid));
  }

  private long cut(int block, int grid) {
    return Math.multiplyExact(grids[grid].extents()[axes[grid]], block) / blocks;
  }

  /** The blocks that own some of these cells. */
  public IntStream owners(int grid, Cells cells) {
    int axis = axes[grid];
    return cells.isEmpty()
        ? IntStream.empty()
        : IntStream.rangeClosed(owner(grid, cells.low()[axis]), owner(grid, cells.high()[axis] - 1))
            .filter(block -> cut(block, grid) < cut(block + 1, grid));
  }

  private int owner(int grid, long index) {
    return (int) (((index + 1) * blocks - 1) / grids[grid].extents()[axes[grid]]);
  }

  /** The axis across which a grid is cut. */
  int axis(int grid) {
    return axes[grid];
  }

  /** The bytes of an average block. */
  long blockBytes() {
    return Arrays.stream(grids).mapToLong(Shape::bytes).sum() / blocks;
  }

  synchronized Listing listing() {
    if (listing == null) {
      listing = new Listing(script, grids(), Set.of(scalars));
    }
    return listing;
  }
}
