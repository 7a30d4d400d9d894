package dev.clove.spark.internal.stencil;

import dev.clove.Scalar;
import dev.clove.cli.stencil.GridWords;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.NpyReader;
import dev.clove.formats.PictureReader;
import dev.clove.spark.internal.nio.Places;
import dev.clove.stencil.divide.Cells;
import dev.clove.stencil.divide.Division;
import dev.clove.stencil.divide.Patch;
import java.io.IOException;
import java.io.Serializable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;

/** A grid's shape, and the way to its first values. */
public record Contents(Division.Shape shape, Filler filler) implements Serializable {
  /** What {@link SplittableRandom} adds to its seed for each number, so any can be had at once. */
  private static final long GAMMA = 0x9e3779b97f4a7c15L;

  interface Filler extends Serializable {
    void fill(Patch zeros) throws IOException;
  }

  Patch load(Cells cells) throws IOException {
    Patch patch = Patch.zeros(cells, shape.elementType());
    if (!cells.isEmpty()) {
      filler.fill(patch);
    }
    return patch;
  }

  public static Contents zeros(String name, Scalar type, long[] extents) {
    return new Contents(new Division.Shape(name, type, extents), _ -> {});
  }

  public static Contents random(String name, Scalar type, long[] extents, long seed) {
    return new Contents(
        new Division.Shape(name, type, extents),
        patch -> {
          MemorySegment data = MemorySegment.ofArray(patch.values());
          patch
              .cells()
              .forEachRun(
                  Cells.whole(extents),
                  patch.cells(),
                  (skipped, start, count) -> {
                    var random = new SplittableRandom(seed + skipped * GAMMA);
                    for (long place = start; place < start + count; place++) {
                      if (type == Scalar.FLOAT) {
                        data.setAtIndex(
                            ValueLayout.JAVA_FLOAT_UNALIGNED, place, random.nextFloat());
                      } else {
                        data.setAtIndex(
                            ValueLayout.JAVA_DOUBLE_UNALIGNED, place, random.nextDouble());
                      }
                    }
                  });
        });
  }

  public static Contents of(String name, HostArray values) {
    if (values.type() != ElementType.FLOAT32 && values.type() != ElementType.FLOAT64) {
      throw new IllegalArgumentException("a grid holds float32 or float64, not " + values.type());
    }
    var whole =
        new Patch(
            Cells.whole(values.shape()),
            values.type(),
            values.data().toArray(ValueLayout.JAVA_BYTE));
    return new Contents(shape(name, values.type(), values.shape()), patch -> patch.paste(whole));
  }

  public static Contents file(String name, String file, Places places) throws IOException {
    Path path = places.path(file);
    long modified = Files.getLastModifiedTime(path).toMillis();
    if (file.toLowerCase(Locale.ROOT).endsWith(".npy")) {
      try (var reader = NpyReader.open(path)) {
        return new Contents(
            shape(name, GridWords.holding(reader.type()), reader.shape()),
            patch -> readArray(name, unchanged(places.path(file), modified), patch));
      }
    }
    try (var reader = PictureReader.open(path)) {
      return new Contents(
          shape(name, ElementType.FLOAT32, reader.height(), reader.width(), 4),
          patch -> readPicture(unchanged(places.path(file), modified), patch));
    }
  }

  private static Division.Shape shape(String name, ElementType type, long... extents) {
    return new Division.Shape(
        name, type == ElementType.FLOAT32 ? Scalar.FLOAT : Scalar.DOUBLE, extents);
  }

  /** A lost block is read again, and must not then find a result in place of its input. */
  private static Path unchanged(Path file, long modified) throws IOException {
    if (Files.getLastModifiedTime(file).toMillis() != modified) {
      throw new IOException(
          file + ": has changed since the run began, or is another file on an executor");
    }
    return file;
  }

  private static void readArray(String name, Path file, Patch patch) throws IOException {
    try (var reader = NpyReader.open(file);
        Arena arena = Arena.ofConfined()) {
      HostArray stored = reader.read(patch.cells().low(), patch.cells().shape(), arena);
      try {
        patch.array().data().copyFrom(stored.convert(patch.type()).data());
      } catch (ArithmeticException e) {
        throw new IllegalArgumentException(
            "'%s': %s holds %s: in the cells from %s, %s"
                .formatted(name, file, stored.type(), patch.cells(), e.getMessage()),
            e);
      }
    }
  }

  private static void readPicture(Path file, Patch patch) throws IOException {
    try (var reader = PictureReader.open(file)) {
      Cells whole = Cells.whole(reader.height(), reader.width(), 4);
      for (long y = patch.cells().low()[0]; y < patch.cells().high()[0]; y++) {
        Patch row = Patch.zeros(whole.with(0, y, y + 1), ElementType.FLOAT32);
        reader.read((int) y, row.array());
        patch.paste(row);
      }
    }
  }
}
