package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import dev.clove.ImageFormat;
import dev.clove.ImageShape;

/**
 * An image's pixels as rows and slices. The layers of a 1-D array count as its rows, and those of a
 * 2-D array as its slices, as they do in origins and regions.
 */
record ImageLayout(ImageFormat format, ImageShape shape) {
  private boolean rowsAreLayers() {
    return shape.kind() == ImageShape.Kind.IMAGE_1D_ARRAY;
  }

  /** Whether the API gives it a slice pitch. */
  boolean hasSlicePitch() {
    return isArray() || shape.kind() == ImageShape.Kind.IMAGE_3D;
  }

  boolean isArray() {
    return rowsAreLayers() || shape.kind() == ImageShape.Kind.IMAGE_2D_ARRAY;
  }

  Box.Extent whole() {
    long bytes = (long) shape.width() * format.pixelBytes();
    return rowsAreLayers()
        ? new Box.Extent(bytes, shape.layers(), 1)
        : new Box.Extent(bytes, shape.height(), (long) shape.depth() * shape.layers());
  }

  long bytes() {
    return shape.pixels() * format.pixelBytes();
  }

  Box.Extent extent(long[] region) {
    return new Box.Extent(Box.multiplyAdd(region[0], format.pixelBytes(), 0), region[1], region[2]);
  }

  /** The part of such an image at an origin. The extent must lie inside. */
  Box part(Box image, long[] origin, Box.Extent extent) {
    Box.Extent whole = whole();
    long x = Box.multiplyAdd(origin[0], format.pixelBytes(), 0);
    require(
        x <= whole.bytes() - extent.bytes()
            && origin[1] <= whole.rows() - extent.rows()
            && origin[2] <= whole.slices() - extent.slices(),
        Cl.INVALID_VALUE);
    return image.from(x, origin[1], origin[2]);
  }

  /** Memory with the API's pitches, of which 0 means the least. {@code status} refuses less. */
  Box pitched(long address, long rowPitch, long slicePitch, Box.Extent extent, int status) {
    long row = rowPitch == 0 ? extent.bytes() : rowPitch;
    require(row >= extent.bytes(), status);
    long least = rowsAreLayers() ? row : Box.multiplyAdd(row, extent.rows(), 0);
    long slice = slicePitch == 0 || !hasSlicePitch() ? least : slicePitch;
    require(slice >= least, status);
    return new Box(address, rowsAreLayers() ? slice : row, slice);
  }

  long slicePitch(Box box) {
    return hasSlicePitch() ? box.slicePitch() : 0;
  }
}
