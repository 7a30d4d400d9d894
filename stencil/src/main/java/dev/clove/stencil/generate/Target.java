package dev.clove.stencil.generate;

import dev.clove.DeviceInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * As much of a device as the generated code depends on.
 *
 * @param maxGroup the most work-items to put in a work-group
 */
public record Target(Kind kind, long maxGroup) {
  public enum Kind {
    /** Clove's own compiler, which runs a range row by row whatever its work-groups. */
    BUILT_IN,
    /** Any other device that is a processor. */
    PROCESSOR,
    GPU
  }

  public static Target of(DeviceInfo device) {
    Kind kind =
        device.id().equals("cpu")
            ? Kind.BUILT_IN
            : device.type() == DeviceInfo.Type.CPU ? Kind.PROCESSOR : Kind.GPU;
    // A larger group may not find the registers that a long kernel needs.
    return new Target(kind, Math.min(device.maxGroupSize(), kind == Kind.GPU ? 256 : 4096));
  }

  /** The work-groups for a range whose strategy has no tile, or none to let the device choose. */
  List<Integer> usualTile() {
    return kind == Kind.GPU ? List.of(64, 4, 1) : List.of();
  }

  /**
   * A tile cut to the range and to this device. On a GPU, what a short dimension cannot use goes to
   * the others, so that thin ranges still fill their groups.
   */
  List<Long> fit(List<Integer> tile, List<Long> range) {
    long wanted =
        Math.min(maxGroup, tile.stream().mapToLong(size -> size).reduce(1, (a, b) -> a * b));
    List<Long> sizes = new ArrayList<>();
    long used = 1;
    for (int d = 0; d < range.size(); d++) {
      long size = d < tile.size() ? tile.get(d) : 1;
      sizes.add(Math.min(Math.min(size, most(d, range.get(d))), maxGroup / used));
      used *= sizes.getLast();
    }
    for (int d = 0; kind == Kind.GPU && d < range.size(); d++) {
      while (2 * used <= wanted && 2 * sizes.get(d) <= most(d, range.get(d))) {
        sizes.set(d, 2 * sizes.get(d));
        used *= 2;
      }
    }
    return List.copyOf(sizes);
  }

  /** NVIDIA's devices allow only 64 work-items along the third dimension. */
  private long most(int dimension, long items) {
    return kind == Kind.GPU
        ? Math.min(Long.highestOneBit(2 * items - 1), dimension == 2 ? 64 : maxGroup)
        : items;
  }

  static List<Long> roundUp(List<Long> range, List<Long> local) {
    return local.isEmpty()
        ? range
        : IntStream.range(0, range.size())
            .mapToObj(d -> Math.ceilDiv(range.get(d), local.get(d)) * local.get(d))
            .toList();
  }
}
