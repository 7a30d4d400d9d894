package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import dev.clove.Device;
import dev.clove.Image;
import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import org.jspecify.annotations.Nullable;

/**
 * An image. Kernels need rows with no gaps, so one that uses padded memory of the host has a copy
 * of its own, which mapping and unmapping keep in step.
 */
final class ClImage extends ClMemory {
  final ImageLayout layout;
  final Image view;

  /** Its pixels. */
  final Box pixels;

  /** Where a mapping shows them. */
  final Box mapped;

  /** A {@code cl_image_desc}. */
  private record Description(
      ImageShape.Kind kind,
      long width,
      long height,
      long depth,
      long layers,
      long rowPitch,
      long slicePitch,
      long buffer) {
    static Description at(long address) {
      require(address != 0, Cl.INVALID_IMAGE_DESCRIPTOR);
      long[] words = Native.words(address, 9);
      require(words[7] == 0, Cl.INVALID_IMAGE_DESCRIPTOR); // Mip levels and samples.
      ImageShape.Kind kind = Formats.kind(Native.intAt(address, 0), Cl.INVALID_IMAGE_DESCRIPTOR);
      return new Description(
          kind, words[1], words[2], words[3], words[4], words[5], words[6], words[8]);
    }

    ImageShape shape(int ifZero) {
      int side =
          kind == ImageShape.Kind.IMAGE_3D ? ClDevice.MAX_VOLUME_SIDE : ClDevice.MAX_IMAGE_SIDE;
      int x =
          extent(
              width,
              kind == ImageShape.Kind.IMAGE_1D_BUFFER ? ClDevice.MAX_BUFFER_PIXELS : side,
              ifZero);
      return switch (kind) {
        case IMAGE_1D, IMAGE_1D_BUFFER -> new ImageShape(kind, x, 1, 1, 1);
        case IMAGE_1D_ARRAY -> ImageShape.of(x).array(extent(layers, ClDevice.MAX_LAYERS, ifZero));
        case IMAGE_2D -> ImageShape.of(x, extent(height, side, ifZero));
        case IMAGE_2D_ARRAY ->
            ImageShape.of(x, extent(height, side, ifZero))
                .array(extent(layers, ClDevice.MAX_LAYERS, ifZero));
        case IMAGE_3D ->
            ImageShape.of(x, extent(height, side, ifZero), extent(depth, side, ifZero));
      };
    }

    private static int extent(long value, int most, int ifZero) {
      require(value != 0, ifZero);
      require(value > 0 && value <= most, Cl.INVALID_IMAGE_SIZE);
      return (int) value;
    }
  }

  private ClImage(
      ClContext context,
      @Nullable ClBuffer parent,
      long flags,
      ClDevice.Block block,
      ImageLayout layout,
      @Nullable Box host) {
    super(context, parent, flags, block, layout.bytes());
    Device device = context.platform.device.core;
    this.layout = layout;
    this.pixels = layout.pitched(address, 0, 0, layout.whole(), Cl.INVALID_VALUE);
    this.mapped = host == null ? pixels : host;
    this.view =
        parent == null
            ? device.wrap(layout.format(), layout.shape(), Native.segment(address, bytes))
            : device.image(layout.format(), parent.view.slice(0, bytes));
  }

  static long create(Call call) {
    ClContext context = call.context();
    long flags = call.word();
    MemoryFlags.checked(flags);
    ImageFormat format = Formats.read(call.word());
    return create(
        context,
        flags,
        format,
        Description.at(call.word()),
        call.word(),
        Cl.INVALID_IMAGE_DESCRIPTOR);
  }

  /** The two functions of OpenCL 1.1, which take the description as arguments. */
  static long create(Call call, ImageShape.Kind kind) {
    boolean volume = kind == ImageShape.Kind.IMAGE_3D;
    ClContext context = call.context();
    long flags = MemoryFlags.checked(call.word());
    ImageFormat format = Formats.read(call.word());
    var description =
        new Description(
            kind,
            call.word(),
            call.word(),
            volume ? call.word() : 1,
            1,
            call.word(),
            volume ? call.word() : 0,
            0);
    require(!volume || description.depth() != 1, Cl.INVALID_IMAGE_SIZE);
    return create(context, flags, format, description, call.word(), Cl.INVALID_IMAGE_SIZE);
  }

  private static long create(
      ClContext context,
      long given,
      ImageFormat format,
      Description description,
      long pointer,
      int wrong) {
    var layout = new ImageLayout(format, description.shape(wrong));
    MemoryFlags.checkHostPointer(given, pointer);
    require(pointer != 0 || (description.rowPitch() | description.slicePitch()) == 0, wrong);
    if (description.kind() == ImageShape.Kind.IMAGE_1D_BUFFER) {
      ClBuffer buffer = context.platform.handles.find(description.buffer(), ClBuffer.class, wrong);
      buffer.requireIn(context);
      require(layout.bytes() <= buffer.bytes, Cl.INVALID_IMAGE_SIZE);
      long flags = MemoryFlags.inherited(given, buffer.flags);
      return new ClImage(
              context, buffer, flags, ClDevice.Block.borrowed(buffer.address), layout, null)
          .publish();
    }
    Box.Extent whole = layout.whole();
    Box host =
        layout.pitched(pointer, description.rowPitch(), description.slicePitch(), whole, wrong);
    require(
        description.buffer() == 0
            && host.rowPitch() % format.pixelBytes() == 0
            && host.slicePitch() % host.rowPitch() == 0,
        wrong);
    boolean usesHost = (given & Cl.MEM_USE_HOST_PTR) != 0;
    ClDevice.Block block =
        usesHost && host.end(whole) - pointer == layout.bytes()
            ? ClDevice.Block.borrowed(pointer)
            : context.platform.device.allocate(layout.bytes());
    var image =
        new ClImage(
            context, null, MemoryFlags.checked(given), block, layout, usesHost ? host : null);
    if (pointer != 0) {
      host.copyTo(image.pixels, whole);
    }
    return image.publish();
  }

  Box part(long[] origin, Box.Extent extent) {
    return layout.part(pixels, origin, extent);
  }

  @Override
  int type() {
    return Formats.type(layout.shape().kind());
  }

  @Override
  long hostPointer() {
    return mapped.address();
  }

  @Override
  void closeView() {
    view.close();
  }

  byte[] imageInfo(int name) {
    ImageShape shape = layout.shape();
    boolean hasHeight =
        switch (shape.kind()) {
          case IMAGE_1D, IMAGE_1D_BUFFER, IMAGE_1D_ARRAY -> false;
          case IMAGE_2D, IMAGE_2D_ARRAY, IMAGE_3D -> true;
        };
    return switch (name) {
      case Cl.IMAGE_FORMAT -> Formats.bytes(layout.format());
      case Cl.IMAGE_ELEMENT_SIZE -> Answer.words(layout.format().pixelBytes());
      case Cl.IMAGE_ROW_PITCH -> Answer.words(mapped.rowPitch());
      case Cl.IMAGE_SLICE_PITCH -> Answer.words(layout.slicePitch(mapped));
      case Cl.IMAGE_WIDTH -> Answer.words(shape.width());
      case Cl.IMAGE_HEIGHT -> Answer.words(hasHeight ? shape.height() : 0);
      case Cl.IMAGE_DEPTH ->
          Answer.words(shape.kind() == ImageShape.Kind.IMAGE_3D ? shape.depth() : 0);
      case Cl.IMAGE_ARRAY_SIZE -> Answer.words(layout.isArray() ? shape.layers() : 0);
      case Cl.IMAGE_BUFFER -> Answer.words(parent == null ? 0 : parent.handle());
      case Cl.IMAGE_NUM_MIP_LEVELS, Cl.IMAGE_NUM_SAMPLES -> Answer.integer(0);
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }
}
