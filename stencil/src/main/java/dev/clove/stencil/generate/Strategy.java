package dev.clove.stencil.generate;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * How a sweep's points are shared among work-items. It never changes what is computed.
 *
 * @param tile the work-items that run together along each dimension, fastest first; may be empty
 * @param pencil the points that a work-item marches over, along the slowest of three axes
 * @param vector the neighbours in a row that a work-item takes at once
 * @param unroll the rows that a work-item takes at once
 */
public record Strategy(List<Integer> tile, int pencil, int vector, int unroll)
    implements Serializable {
  public static final Strategy POINTWISE = new Strategy(List.of(), 1, 1, 1);

  private static final int LARGEST = 1 << 16;
  private static final int MOST_ROWS = 16;

  public Strategy {
    tile = List.copyOf(tile);
    if (tile.size() > 3 || tile.stream().anyMatch(size -> size < 1 || size > LARGEST)) {
      throw new IllegalArgumentException(
          "a tile has up to 3 sizes from 1 to " + LARGEST + ", not " + tile);
    }
    if (pencil < 1 || pencil > LARGEST) {
      throw new IllegalArgumentException(
          "a pencil is 1 to " + LARGEST + " points long, not " + pencil);
    }
    if (Integer.bitCount(vector) != 1 || vector < 1 || vector > 8) {
      throw new IllegalArgumentException("the vector width is 1, 2, 4 or 8, not " + vector);
    }
    if (unroll < 1 || unroll > MOST_ROWS) {
      throw new IllegalArgumentException(
          "1 to " + MOST_ROWS + " rows can be unrolled, not " + unroll);
    }
  }

  /** Reads what {@link #toString} writes. */
  public static Strategy parse(String text) {
    Strategy strategy = POINTWISE;
    for (String word : text.split(",", -1)) {
      String setting = word.replaceAll("\\s", "");
      String value = setting.substring(setting.indexOf('=') + 1);
      if (setting.matches("tiled?=\\d{1,9}(x\\d{1,9})*")) {
        strategy =
            strategy.withTile(Arrays.stream(value.split("x", -1)).map(Integer::valueOf).toList());
      } else if (setting.matches("pencil=\\d{1,9}")) {
        strategy = strategy.withPencil(Integer.parseInt(value));
      } else if (setting.matches("vector=\\d{1,9}")) {
        strategy = strategy.withVector(Integer.parseInt(value));
      } else if (setting.matches("unroll=\\d{1,9}")) {
        strategy = strategy.withUnroll(Integer.parseInt(value));
      } else if (!setting.equals("pointwise")) {
        throw new IllegalArgumentException(
            "a schedule is standard, tuned, pointwise, or settings such as tile=32x8,pencil=8,vector=4,unroll=2, not '"
                + word
                + "'");
      }
    }
    return strategy;
  }

  public Strategy withTile(List<Integer> sizes) {
    return new Strategy(sizes, pencil, vector, unroll);
  }

  public Strategy withPencil(int points) {
    return new Strategy(tile, points, vector, unroll);
  }

  public Strategy withVector(int width) {
    return new Strategy(tile, pencil, width, unroll);
  }

  public Strategy withUnroll(int rows) {
    return new Strategy(tile, pencil, vector, rows);
  }

  @Override
  public String toString() {
    var text = new StringJoiner(",").setEmptyValue("pointwise");
    if (!tile.isEmpty()) {
      text.add("tile=" + tile.stream().map(String::valueOf).collect(Collectors.joining("x")));
    }
    if (pencil > 1) {
      text.add("pencil=" + pencil);
    }
    if (vector > 1) {
      text.add("vector=" + vector);
    }
    if (unroll > 1) {
      text.add("unroll=" + unroll);
    }
    return text.toString();
  }
}
