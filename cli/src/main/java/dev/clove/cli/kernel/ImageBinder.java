package dev.clove.cli.kernel;

import dev.clove.Device;
import dev.clove.Image;
import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import dev.clove.Parameter;
import dev.clove.Scalar;
import dev.clove.cli.values.Contents;
import dev.clove.cli.values.HostTypes;
import dev.clove.cli.values.Inputs;
import dev.clove.cli.values.Save;
import dev.clove.cli.values.Shapes;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Makes the image for an image parameter. A value may end in a channel type, as in {@code :uchar}.
 */
record ImageBinder(
    Device device, Parameter.OfImage parameter, Consumer<String> notes, HostRoom room) {
  private enum Channel {
    FLOAT(Scalar.FLOAT, ImageFormat.Type.FLOAT),
    HALF(Scalar.HALF, ImageFormat.Type.HALF_FLOAT),
    CHAR(Scalar.CHAR, ImageFormat.Type.SIGNED_INT8),
    UCHAR(Scalar.UCHAR, ImageFormat.Type.UNSIGNED_INT8),
    SHORT(Scalar.SHORT, ImageFormat.Type.SIGNED_INT16),
    USHORT(Scalar.USHORT, ImageFormat.Type.UNSIGNED_INT16),
    INT(Scalar.INT, ImageFormat.Type.SIGNED_INT32),
    UINT(Scalar.UINT, ImageFormat.Type.UNSIGNED_INT32),
    UNORM8(Scalar.UCHAR, ImageFormat.Type.UNORM_INT8),
    UNORM16(Scalar.USHORT, ImageFormat.Type.UNORM_INT16);

    private final Scalar scalar;
    private final ImageFormat.Type type;

    Channel(Scalar scalar, ImageFormat.Type type) {
      this.scalar = scalar;
      this.type = type;
    }

    ElementType host() {
      return HostTypes.of(scalar);
    }

    static Optional<Channel> ending(String text) {
      return Arrays.stream(values())
          .filter(channel -> text.endsWith(":" + channel.name().toLowerCase(Locale.ROOT)))
          .findFirst();
    }

    static Channel holding(ElementType type) {
      return Arrays.stream(values())
          .filter(channel -> channel.host() == type)
          .findFirst()
          .orElse(type.isInteger() ? INT : FLOAT);
    }
  }

  Contents bind(String value) throws IOException {
    Optional<Channel> asked = Channel.ending(value);
    String text = asked.isEmpty() ? value : value.substring(0, value.lastIndexOf(':'));
    Channel channel = asked.orElse(Channel.FLOAT);
    if (Shapes.isNew(text)) {
      long[] shape = Shapes.after(text);
      long[] whole = shape.length == axes() ? Shapes.withComponents(shape, 4) : shape;
      room.requireToLoad(Shapes.count(whole) * channel.scalar.bytes());
      HostArray pixels = HostArray.zeros(channel.host(), whole);
      if (text.startsWith("random:")) {
        HostTypes.fillRandom(pixels.data(), channel.scalar, parameter.name());
      }
      return image(pixels, channel);
    }
    Path file = Inputs.require(Path.of(text));
    if (Save.isNpy(file)) {
      room.requireToLoad(Files.size(file));
      HostArray stored = Npy.read(file);
      Channel chosen = asked.orElse(Channel.holding(stored.type()));
      return image(HostTypes.convert(stored, chosen.host(), text, notes), chosen);
    }
    HostArray pixels =
        channel.scalar.isFloatingPoint() ? Pictures.readLinear(file) : Pictures.readBytes(file);
    if (channel == Channel.UNORM16) {
      throw new IllegalArgumentException("a picture gives floats or bytes, not unorm16");
    }
    return image(HostTypes.convert(pixels, channel.host(), text, _ -> {}), channel);
  }

  private int axes() {
    return switch (parameter.kind()) {
      case IMAGE_1D, IMAGE_1D_BUFFER -> 1;
      case IMAGE_2D, IMAGE_1D_ARRAY -> 2;
      case IMAGE_3D, IMAGE_2D_ARRAY -> 3;
    };
  }

  private Contents image(HostArray pixels, Channel channel) {
    long[] shape = pixels.shape();
    long channels = shape.length == axes() ? 1 : shape.length == axes() + 1 ? shape[axes()] : 0;
    if ((channels != 1 && channels != 2 && channels != 4)
        || Arrays.stream(shape).anyMatch(length -> length > Integer.MAX_VALUE)) {
      throw new IllegalArgumentException(
          "an %s needs %s axes and perhaps a last of 1, 2 or 4 channels, not %s"
              .formatted(parameter.kind(), axes(), pixels));
    }
    var order =
        channels == 1
            ? ImageFormat.Order.R
            : channels == 2 ? ImageFormat.Order.RG : ImageFormat.Order.RGBA;
    var format = new ImageFormat(order, channel.type);
    Image image =
        parameter.kind() == ImageShape.Kind.IMAGE_1D_BUFFER
            ? device.image(format, device.buffer(channel.scalar, pixels.data()))
            : device.image(format, extents(shape), pixels.data());
    return new Contents(image, pixels.type(), shape, image::read);
  }

  private ImageShape extents(long[] shape) {
    int first = (int) shape[0];
    return switch (parameter.kind()) {
      case IMAGE_1D, IMAGE_1D_BUFFER -> ImageShape.of(first);
      case IMAGE_1D_ARRAY -> ImageShape.of((int) shape[1]).array(first);
      case IMAGE_2D -> ImageShape.of((int) shape[1], first);
      case IMAGE_2D_ARRAY -> ImageShape.of((int) shape[2], (int) shape[1]).array(first);
      case IMAGE_3D -> ImageShape.of((int) shape[2], (int) shape[1], first);
    };
  }
}
