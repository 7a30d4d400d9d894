package dev.clove;

/** The kind and extents of an image. An extent that its kind lacks is 1. */
public record ImageShape(Kind kind, int width, int height, int depth, int layers) {
  /** OpenCL C's image types. {@code toString()} gives the type's name. */
  public enum Kind {
    /** A row. */
    IMAGE_1D("image1d_t"),
    /** A row whose pixels are a buffer's bytes. */
    IMAGE_1D_BUFFER("image1d_buffer_t"),
    /** Layers of rows. */
    IMAGE_1D_ARRAY("image1d_array_t"),
    /** A plane. */
    IMAGE_2D("image2d_t"),
    /** Layers of planes. */
    IMAGE_2D_ARRAY("image2d_array_t"),
    /** A volume. */
    IMAGE_3D("image3d_t");

    private final String typeName;

    Kind(String typeName) {
      this.typeName = typeName;
    }

    @Override
    public String toString() {
      return typeName;
    }
  }

  /** Refuses an extent that is not positive, or that the kind lacks. */
  public ImageShape {
    boolean hasHeight = kind.compareTo(Kind.IMAGE_2D) >= 0;
    boolean hasLayers = kind == Kind.IMAGE_1D_ARRAY || kind == Kind.IMAGE_2D_ARRAY;
    check(kind, "width", width, true);
    check(kind, "height", height, hasHeight);
    check(kind, "depth", depth, kind == Kind.IMAGE_3D);
    check(kind, "number of layers", layers, hasLayers);
  }

  private static void check(Kind kind, String name, int extent, boolean present) {
    if (present ? extent < 1 : extent != 1) {
      throw new IllegalArgumentException(
          "the %s of an %s must be %s, not %s"
              .formatted(name, kind, present ? "positive" : "1", extent));
    }
  }

  /** The shape of an {@code image1d_t}. */
  public static ImageShape of(int width) {
    return new ImageShape(Kind.IMAGE_1D, width, 1, 1, 1);
  }

  /** The shape of an {@code image2d_t}. */
  public static ImageShape of(int width, int height) {
    return new ImageShape(Kind.IMAGE_2D, width, height, 1, 1);
  }

  /** The shape of an {@code image3d_t}. */
  public static ImageShape of(int width, int height, int depth) {
    return new ImageShape(Kind.IMAGE_3D, width, height, depth, 1);
  }

  /** The shape of an array of 1-D or 2-D images of this shape. */
  public ImageShape array(int layers) {
    Kind array =
        switch (kind) {
          case IMAGE_1D, IMAGE_1D_ARRAY -> Kind.IMAGE_1D_ARRAY;
          case IMAGE_2D, IMAGE_2D_ARRAY -> Kind.IMAGE_2D_ARRAY;
          case IMAGE_1D_BUFFER, IMAGE_3D ->
              throw new IllegalArgumentException("OpenCL has no array of " + kind);
        };
    return new ImageShape(array, width, height, 1, layers);
  }

  /** The number of pixels, in all layers. */
  public long pixels() {
    return Math.multiplyExact((long) width * height, (long) depth * layers);
  }
}
