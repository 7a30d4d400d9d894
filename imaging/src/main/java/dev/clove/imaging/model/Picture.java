package dev.clove.imaging.model;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.PictureReader;
import dev.clove.imaging.Region;
import java.io.Serializable;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Set;

/** Rows of RGBA with straight alpha: integers with the sRGB curve, or floats of linear light. */
public sealed interface Picture {
  Region bounds();

  ElementType type();

  default int pixelBytes() {
    return 4 * type().bytes();
  }

  /** Pixels in the heap, which nothing changes. */
  record InMemory(Region bounds, ElementType type, byte[][] rows) implements Picture, Serializable {
    /** A copy of an array of height × width × 4. */
    public static InMemory of(HostArray pixels) {
      long[] shape = pixels.shape();
      ElementType type = pixels.type();
      if (shape.length != 3
          || shape[2] != 4
          || Math.max(shape[0], shape[1]) >= Plane.LIMIT
          || !Set.of(ElementType.UINT8, ElementType.UINT16, ElementType.FLOAT32).contains(type)) {
        throw new IllegalArgumentException(
            "a picture is height x width x 4 of uint8, uint16 or float32, not " + pixels);
      }
      long rowBytes = shape[1] * 4 * type.bytes();
      byte[][] rows = new byte[(int) shape[0]][];
      Arrays.setAll(
          rows, y -> pixels.data().asSlice(y * rowBytes, rowBytes).toArray(ValueLayout.JAVA_BYTE));
      return new InMemory(new Region(0, 0, (int) shape[1], rows.length), type, rows);
    }
  }

  /** An open file. */
  record InFile(PictureReader reader) implements Picture {
    @Override
    public Region bounds() {
      return new Region(0, 0, reader.width(), reader.height());
    }

    @Override
    public ElementType type() {
      return reader.rowType();
    }
  }
}
