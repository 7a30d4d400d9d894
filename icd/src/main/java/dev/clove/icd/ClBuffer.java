package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import dev.clove.Buffer;
import dev.clove.DataType;
import org.jspecify.annotations.Nullable;

/** A buffer or a sub-buffer. */
final class ClBuffer extends ClMemory {
  final Buffer view;

  private ClBuffer(
      ClContext context, @Nullable ClBuffer parent, long flags, ClDevice.Block block, Buffer view) {
    super(context, parent, flags, block, view.bytes());
    this.view = view;
  }

  static long create(Call call) {
    ClContext context = call.context();
    long flags = MemoryFlags.checked(call.word());
    long bytes = call.word();
    long host = call.word();
    ClDevice device = call.platform.device;
    require(bytes > 0 && bytes <= device.maxBufferBytes, Cl.INVALID_BUFFER_SIZE);
    MemoryFlags.checkHostPointer(flags, host);
    ClDevice.Block block =
        (flags & Cl.MEM_USE_HOST_PTR) != 0 ? ClDevice.Block.borrowed(host) : device.allocate(bytes);
    if (host != 0) {
      Native.copy(host, block.address(), bytes);
    }
    Buffer view = device.core.wrap(DataType.Opaque.VOID, Native.segment(block.address(), bytes));
    return new ClBuffer(context, null, flags, block, view).publish();
  }

  static long createPart(Call call) {
    ClBuffer parent = call.buffer();
    require(parent.parent == null, Cl.INVALID_MEM_OBJECT);
    long flags = MemoryFlags.inherited(call.word(), parent.flags);
    require(call.integer() == Cl.BUFFER_CREATE_TYPE_REGION, Cl.INVALID_VALUE);
    long[] region = Native.words(call.pointer(), 2);
    require(region[1] != 0, Cl.INVALID_BUFFER_SIZE);
    Box part = parent.part(region[0], Box.Extent.row(region[1]));
    require(region[0] % ClDevice.ALIGNMENT == 0, Cl.MISALIGNED_SUB_BUFFER_OFFSET);
    return new ClBuffer(
            parent.context(),
            parent,
            flags,
            ClDevice.Block.borrowed(part.address()),
            parent.view.slice(region[0], region[1]))
        .publish();
  }

  /** The extent's rows, with no gaps, from an offset. They must lie inside. */
  Box part(long offset, Box.Extent extent) {
    return inside(
        new Box(address, extent.bytes(), extent.bytes() * extent.rows()).from(offset, 0, 0),
        extent);
  }

  Box inside(Box box, Box.Extent extent) {
    require(box.end(extent) <= address + bytes, Cl.INVALID_VALUE);
    return box;
  }

  @Override
  int type() {
    return Cl.MEM_OBJECT_BUFFER;
  }

  @Override
  long hostPointer() {
    return address;
  }

  @Override
  void closeView() {
    view.close();
  }
}
