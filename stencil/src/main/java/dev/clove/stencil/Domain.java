package dev.clove.stencil;

import dev.clove.stencil.model.Printer;
import dev.clove.stencil.model.Region;
import dev.clove.stencil.model.Slice;
import dev.clove.stencil.parse.Parser;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The points at which a statement is computed: a strided box, or a union of them. Negative ends
 * count from the end of an axis, so one domain fits grids of many sizes. It is immutable.
 */
public final class Domain implements Serializable {
  private static final long serialVersionUID = 1;

  /** The model. */
  final Region region;

  private Domain(Region region) {
    this.region = region;
  }

  /** A whole grid of any rank. In a reduction, every point at which all reads are inside. */
  public static Domain all() {
    return new Domain(Region.WHOLE);
  }

  /** All but {@code margin} cells at both ends of each axis. */
  public static Domain interior(int rank, int margin) {
    if (rank < 1 || rank > Region.MAX_RANK || margin < 0) {
      throw new IllegalArgumentException("no interior has rank " + rank + " and margin " + margin);
    }
    Slice slice = margin == 0 ? Slice.ALL : new Slice.Stated((long) margin, (long) -margin, 1);
    return new Domain(new Region(List.of(), List.of(Collections.nCopies(rank, slice)), false));
  }

  /**
   * A domain in NumPy's notation, slowest axis first, such as {@code "1:-1:2, :, 0"}. A {@code |}
   * stands between the boxes of a union.
   *
   * @throws StencilException at a syntax error
   */
  public static Domain parse(String slices) {
    Region parsed = Parser.region(slices);
    return new Domain(new Region(List.of(), parsed.boxes(), parsed.mayBeEmpty()));
  }

  /**
   * The points of both domains. A reduction needs them to be disjoint.
   *
   * @throws IllegalArgumentException if their ranks differ, or one is {@link #all}
   */
  public Domain union(Domain other) {
    if (region.isWhole() || region.rank() != other.region.rank()) {
      throw new IllegalArgumentException(
          "a union needs domains of one rank, not " + this + " and " + other);
    }
    List<List<Slice>> boxes =
        Stream.concat(region.boxes().stream(), other.region.boxes().stream()).toList();
    return new Domain(
        new Region(List.of(), boxes, region.mayBeEmpty() || other.region.mayBeEmpty()));
  }

  /**
   * One colour of a chequerboard on this box: 0 has its first point, and 1 has that point's
   * neighbours. Unlike a range, a colour may be empty on a small grid.
   *
   * @throws IllegalArgumentException if this is a union, or {@link #all}
   */
  public Domain colour(int parity) {
    if (region.boxes().size() != 1 || (parity != 0 && parity != 1)) {
      throw new IllegalArgumentException(
          "a single box has the colours 0 and 1, but " + this + " has no colour " + parity);
    }
    List<List<Slice>> boxes = new ArrayList<>();
    for (int corner = 0; corner < 1 << region.rank(); corner++) {
      if (Integer.bitCount(corner) % 2 == parity) {
        List<Slice> box = new ArrayList<>();
        for (Slice slice : region.boxes().getFirst()) {
          box.add(
              everyOther((Slice.Stated) slice, (corner >> (region.rank() - 1 - box.size())) & 1));
        }
        boxes.add(box);
      }
    }
    return new Domain(new Region(List.of(), boxes, true));
  }

  private static Slice everyOther(Slice.Stated slice, int skipped) {
    long start = Objects.requireNonNullElse(slice.start(), slice.step() > 0 ? 0L : -1L);
    long moved = start + skipped * slice.step();
    // A start that changes its sign has run off the end of the axis.
    return (moved < 0) == (start < 0)
        ? new Slice.Stated(moved, slice.stop(), 2 * slice.step())
        : new Slice.Stated(0L, 0L, 1);
  }

  /** The ranges in the text form. */
  @Override
  public String toString() {
    return "["
        + (region.isWhole() ? "..." : new Printer(List.of(), List.of()).ranges(region))
        + "]";
  }
}
