package dev.clove;

/** Which channels a pixel has, and how each is stored. */
public record ImageFormat(Order order, Type type) {
  /** Four floats. */
  public static final ImageFormat RGBA_FLOAT = new ImageFormat(Order.RGBA, Type.FLOAT);

  /** Four bytes, which a kernel sees as floats from 0 to 1. */
  public static final ImageFormat RGBA_8 = new ImageFormat(Order.RGBA, Type.UNORM_INT8);

  /** The channels in the order of memory, named as in OpenCL without {@code CL_}. */
  public enum Order {
    /** Red. */
    R(0x10B0, 1),
    /** Alpha. */
    A(0x10B1, 1),
    /** Red, green. */
    RG(0x10B2, 2),
    /** Red, alpha. */
    RA(0x10B3, 2),
    /** Red, green and blue, in one of the packed types. */
    RGB(0x10B4, 3),
    /** Red, green, blue, alpha. */
    RGBA(0x10B5, 4),
    /** Blue, green, red, alpha, in 8 bits each. */
    BGRA(0x10B6, 4),
    /** Alpha, red, green, blue, in 8 bits each. */
    ARGB(0x10B7, 4),
    /** One value for all four channels. */
    INTENSITY(0x10B8, 1),
    /** One value for red, green and blue. */
    LUMINANCE(0x10B9, 1);

    private final int code;
    private final int channels;

    Order(int code, int channels) {
      this.code = code;
      this.channels = channels;
    }

    /** OpenCL's {@code cl_channel_order}. */
    public int code() {
      return code;
    }
  }

  /** The storage of a channel, named as in OpenCL without {@code CL_}. */
  public enum Type {
    /** 8 bits, read as -1 to 1. */
    SNORM_INT8(0x10D0, 1),
    /** 16 bits, read as -1 to 1. */
    SNORM_INT16(0x10D1, 2),
    /** 8 bits, read as 0 to 1. */
    UNORM_INT8(0x10D2, 1),
    /** 16 bits, read as 0 to 1. */
    UNORM_INT16(0x10D3, 2),
    /** Three channels of 5, 6 and 5 bits, packed in 16. */
    UNORM_SHORT_565(0x10D4, 2),
    /** Three channels of 5 bits, packed in 16. */
    UNORM_SHORT_555(0x10D5, 2),
    /** Three channels of 10 bits, packed in 32. */
    UNORM_INT_101010(0x10D6, 4),
    /** A {@code char}. */
    SIGNED_INT8(0x10D7, 1),
    /** A {@code short}. */
    SIGNED_INT16(0x10D8, 2),
    /** An {@code int}. */
    SIGNED_INT32(0x10D9, 4),
    /** A {@code uchar}. */
    UNSIGNED_INT8(0x10DA, 1),
    /** A {@code ushort}. */
    UNSIGNED_INT16(0x10DB, 2),
    /** A {@code uint}. */
    UNSIGNED_INT32(0x10DC, 4),
    /** A {@code half}. */
    HALF_FLOAT(0x10DD, 2),
    /** A {@code float}. */
    FLOAT(0x10DE, 4);

    private final int code;
    private final int bytes;

    Type(int code, int bytes) {
      this.code = code;
      this.bytes = bytes;
    }

    /** OpenCL's {@code cl_channel_type}. */
    public int code() {
      return code;
    }

    private boolean isPacked() {
      return this == UNORM_SHORT_565 || this == UNORM_SHORT_555 || this == UNORM_INT_101010;
    }

    private boolean isInteger() {
      return compareTo(SIGNED_INT8) >= 0 && compareTo(UNSIGNED_INT32) <= 0;
    }
  }

  /** Refuses the pairs that OpenCL does not allow. */
  public ImageFormat {
    boolean allowed =
        switch (order) {
          case RGB -> type.isPacked();
          case BGRA, ARGB -> type.bytes == 1;
          case INTENSITY, LUMINANCE -> !type.isPacked() && !type.isInteger();
          case R, A, RG, RA, RGBA -> !type.isPacked();
        };
    if (!allowed) {
      throw new IllegalArgumentException("OpenCL has no " + order + " image of " + type);
    }
  }

  /** The size of a pixel. */
  public int pixelBytes() {
    return type.isPacked() ? type.bytes : type.bytes * order.channels;
  }

  @Override
  public String toString() {
    return order + " " + type;
  }
}
