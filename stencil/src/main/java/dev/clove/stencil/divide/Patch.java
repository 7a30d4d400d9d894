package dev.clove.stencil.divide;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Optional;

/** The values of some cells of a grid, in C order. Nothing changes them once they are handed on. */
public record Patch(Cells cells, ElementType type, byte[] values) implements Serializable {
  public static Patch zeros(Cells cells, ElementType type) {
    return new Patch(cells, type, new byte[Math.toIntExact(cells.count() * type.bytes())]);
  }

  /** A view. */
  public HostArray array() {
    return HostArray.of(type, MemorySegment.ofArray(values), cells.shape());
  }

  /** The cells that are also in {@code wanted}. */
  public Patch cut(Cells wanted) {
    Cells common = cells.intersection(wanted);
    if (common.equals(cells)) {
      return this;
    }
    Patch part = zeros(common, type);
    part.paste(this);
    return part;
  }

  /** Takes over the cells that both have. */
  public void paste(Patch source) {
    int size = type.bytes();
    cells
        .intersection(source.cells)
        .forEachRun(
            source.cells,
            cells,
            (from, to, count) ->
                System.arraycopy(
                    source.values, (int) from * size, values, (int) to * size, (int) count * size));
  }

  /** The indices of the first NaN or infinity. */
  public Optional<long[]> findNonFinite() {
    MemorySegment data = MemorySegment.ofArray(values);
    boolean floats = type == ElementType.FLOAT32;
    for (int place = 0, count = (int) cells.count(); place < count; place++) {
      if (!Double.isFinite(
          floats
              ? data.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, place)
              : data.getAtIndex(ValueLayout.JAVA_DOUBLE_UNALIGNED, place))) {
        return Optional.of(cells.indices(place));
      }
    }
    return Optional.empty();
  }
}
