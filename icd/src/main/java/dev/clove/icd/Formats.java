package dev.clove.icd;

import static dev.clove.icd.Refusal.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Image formats and types by their codes, and the pixel that a colour becomes. */
final class Formats {
  private static final List<ImageFormat> ALL = List.copyOf(all());

  private Formats() {}

  static ImageFormat read(long address) {
    require(address != 0, Cl.INVALID_IMAGE_FORMAT_DESCRIPTOR);
    int order = Native.intAt(address, 0);
    int type = Native.intAt(address, 1);
    for (ImageFormat format : ALL) {
      if (format.order().code() == order && format.type().code() == type) {
        return format;
      }
    }
    boolean padded =
        order >= Cl.Rx && order <= Cl.RGBx && type >= Cl.SNORM_INT8 && type <= Cl.FLOAT;
    throw new Refusal(padded ? Cl.IMAGE_FORMAT_NOT_SUPPORTED : Cl.INVALID_IMAGE_FORMAT_DESCRIPTOR);
  }

  private static List<ImageFormat> all() {
    var formats = new ArrayList<ImageFormat>();
    for (ImageFormat.Order order : ImageFormat.Order.values()) {
      for (ImageFormat.Type type : ImageFormat.Type.values()) {
        try {
          formats.add(new ImageFormat(order, type));
        } catch (IllegalArgumentException noSuchFormat) {
          // Not every order goes with every type.
        }
      }
    }
    return formats;
  }

  static void list(Call call) {
    call.context();
    MemoryFlags.checked(call.word());
    kind(call.integer(), Cl.INVALID_VALUE);
    long room = call.count();
    long target = call.word();
    require(room > 0 || target == 0, Cl.INVALID_VALUE);
    for (int index = 0; target != 0 && index < Math.min(room, ALL.size()); index++) {
      Native.put(target + (long) index * Long.BYTES, bytes(ALL.get(index)));
    }
    Native.putIntIfWanted(call.word(), ALL.size());
  }

  /** A {@code cl_image_format}. */
  static byte[] bytes(ImageFormat format) {
    return MemorySegment.ofArray(new int[] {format.order().code(), format.type().code()})
        .toArray(JAVA_BYTE);
  }

  static int type(ImageShape.Kind kind) {
    return switch (kind) {
      case IMAGE_1D -> Cl.MEM_OBJECT_IMAGE1D;
      case IMAGE_1D_BUFFER -> Cl.MEM_OBJECT_IMAGE1D_BUFFER;
      case IMAGE_1D_ARRAY -> Cl.MEM_OBJECT_IMAGE1D_ARRAY;
      case IMAGE_2D -> Cl.MEM_OBJECT_IMAGE2D;
      case IMAGE_2D_ARRAY -> Cl.MEM_OBJECT_IMAGE2D_ARRAY;
      case IMAGE_3D -> Cl.MEM_OBJECT_IMAGE3D;
    };
  }

  static ImageShape.Kind kind(int type, int status) {
    return Arrays.stream(ImageShape.Kind.values())
        .filter(kind -> type(kind) == type)
        .findAny()
        .orElseThrow(() -> new Refusal(status));
  }

  /** What {@code write_image} stores for the red, green, blue and alpha words at an address. */
  static byte[] pixel(ImageFormat format, long colour) {
    int[] channels =
        switch (format.order()) {
          case R, INTENSITY, LUMINANCE -> new int[] {0};
          case A -> new int[] {3};
          case RG -> new int[] {0, 1};
          case RA -> new int[] {0, 3};
          case RGB -> new int[] {0, 1, 2};
          case RGBA -> new int[] {0, 1, 2, 3};
          case BGRA -> new int[] {2, 1, 0, 3};
          case ARGB -> new int[] {3, 0, 1, 2};
        };
    boolean packed = format.order() == ImageFormat.Order.RGB;
    var pixel = new byte[format.pixelBytes()];
    int size = packed ? pixel.length : pixel.length / channels.length;
    for (int place = 0; place < channels.length; place++) {
      long bits = channel(format.type(), channels[place], Native.intAt(colour, channels[place]));
      for (int index = 0; index < size; index++) {
        pixel[(packed ? 0 : place * size) + index] |= (byte) (bits >> (Byte.SIZE * index));
      }
    }
    return pixel;
  }

  private static long channel(ImageFormat.Type type, int channel, int word) {
    float real = Float.intBitsToFloat(word);
    return switch (type) {
      case SNORM_INT8 -> Math.clamp((long) Math.rint(real * 127), -128, 127);
      case SNORM_INT16 -> Math.clamp((long) Math.rint(real * 32767), -32768, 32767);
      case UNORM_INT8 -> normalised(real, 255);
      case UNORM_INT16 -> normalised(real, 65535);
      case UNORM_SHORT_565 ->
          normalised(real, channel == 1 ? 63 : 31) << (channel == 0 ? 11 : 5 * (2 - channel));
      case UNORM_SHORT_555 -> normalised(real, 31) << (5 * (2 - channel));
      case UNORM_INT_101010 -> normalised(real, 1023) << (10 * (2 - channel));
      case SIGNED_INT8 -> Math.clamp(word, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SIGNED_INT16 -> Math.clamp(word, Short.MIN_VALUE, Short.MAX_VALUE);
      case UNSIGNED_INT8 -> Math.min(Integer.toUnsignedLong(word), 255);
      case UNSIGNED_INT16 -> Math.min(Integer.toUnsignedLong(word), 65535);
      case HALF_FLOAT -> Float.floatToFloat16(real);
      case SIGNED_INT32, UNSIGNED_INT32, FLOAT -> word;
    };
  }

  private static long normalised(float real, int largest) {
    return Math.clamp((long) Math.rint(real * largest), 0, largest);
  }
}
