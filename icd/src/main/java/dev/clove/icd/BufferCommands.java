package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import java.util.List;

/** The commands that read, write, copy, fill and map buffers. */
final class BufferCommands {
  private static final int MAX_PATTERN_BYTES = 128;

  private BufferCommands() {}

  static void transfer(Call call, Transfer transfer) {
    ClQueue queue = call.queue();
    ClBuffer buffer = call.buffer();
    boolean blocking = call.truth();
    long offset = call.word();
    var extent = Box.Extent.row(call.word());
    Box object = buffer.part(offset, extent);
    Box host = Box.row(call.pointer());
    buffer.allow(transfer);
    int type = transfer == Transfer.READ ? Cl.COMMAND_READ_BUFFER : Cl.COMMAND_WRITE_BUFFER;
    queue.enqueue(
        call,
        new Command(type, List.of(buffer), () -> transfer.copy(object, host, extent)),
        blocking);
  }

  static void transferRectangle(Call call, Transfer transfer) {
    ClQueue queue = call.queue();
    ClBuffer buffer = call.buffer();
    boolean blocking = call.truth();
    long[] bufferOrigin = call.triple();
    long[] hostOrigin = call.triple();
    Box.Extent extent = extent(call);
    Box object = buffer.inside(pitched(call, buffer.address, bufferOrigin, extent), extent);
    Box host = pitched(call, 0, hostOrigin, extent).from(call.pointer(), 0, 0);
    buffer.allow(transfer);
    int type =
        transfer == Transfer.READ ? Cl.COMMAND_READ_BUFFER_RECT : Cl.COMMAND_WRITE_BUFFER_RECT;
    queue.enqueue(
        call,
        new Command(type, List.of(buffer), () -> transfer.copy(object, host, extent)),
        blocking);
  }

  static void copy(Call call) {
    ClQueue queue = call.queue();
    ClBuffer source = call.buffer();
    ClBuffer target = call.buffer();
    long sourceOffset = call.word();
    long targetOffset = call.word();
    var extent = Box.Extent.row(call.word());
    Runnable work =
        copying(source.part(sourceOffset, extent), target.part(targetOffset, extent), extent);
    queue.enqueue(call, new Command(Cl.COMMAND_COPY_BUFFER, List.of(source, target), work), false);
  }

  static void copyRectangle(Call call) {
    ClQueue queue = call.queue();
    ClBuffer source = call.buffer();
    ClBuffer target = call.buffer();
    long[] sourceOrigin = call.triple();
    long[] targetOrigin = call.triple();
    Box.Extent extent = extent(call);
    Box from = source.inside(pitched(call, source.address, sourceOrigin, extent), extent);
    Box to = target.inside(pitched(call, target.address, targetOrigin, extent), extent);
    require(
        source != target
            || from.rowPitch() == to.rowPitch()
            || from.slicePitch() == to.slicePitch(),
        Cl.INVALID_VALUE);
    queue.enqueue(
        call,
        new Command(
            Cl.COMMAND_COPY_BUFFER_RECT, List.of(source, target), copying(from, to, extent)),
        false);
  }

  static Runnable copying(Box from, Box to, Box.Extent extent) {
    require(!from.overlaps(to, extent), Cl.MEM_COPY_OVERLAP);
    return () -> from.copyTo(to, extent);
  }

  static void fill(Call call) {
    ClQueue queue = call.queue();
    ClBuffer buffer = call.buffer();
    long patternAddress = call.pointer();
    long unit = call.word();
    long offset = call.word();
    long bytes = call.word();
    require(unit > 0 && unit <= MAX_PATTERN_BYTES && Long.bitCount(unit) == 1, Cl.INVALID_VALUE);
    require(
        (offset | bytes) % unit == 0 && Box.multiplyAdd(offset, 1, bytes) <= buffer.bytes,
        Cl.INVALID_VALUE);
    byte[] pattern = Native.bytes(patternAddress, unit);
    Runnable work = () -> Box.row(buffer.address + offset).fill(pattern, Box.Extent.row(bytes));
    queue.enqueue(call, new Command(Cl.COMMAND_FILL_BUFFER, List.of(buffer), work), false);
  }

  static long map(Call call) {
    ClQueue queue = call.queue();
    ClBuffer buffer = call.buffer();
    boolean blocking = call.truth();
    long flags = call.word();
    long offset = call.word();
    var extent = Box.Extent.row(call.word());
    require(extent.bytes() > 0, Cl.INVALID_VALUE);
    Box part = buffer.part(offset, extent);
    return buffer.map(call, queue, blocking, flags, part, part, extent);
  }

  private static Box.Extent extent(Call call) {
    long[] region = call.region();
    return new Box.Extent(region[0], region[1], region[2]);
  }

  /** Reads a row pitch and a slice pitch, either of which is 0 for the least. */
  private static Box pitched(Call call, long address, long[] origin, Box.Extent extent) {
    long givenRow = call.word();
    long givenSlice = call.word();
    long row = givenRow == 0 ? extent.bytes() : givenRow;
    long leastSlice = Box.multiplyAdd(row, extent.rows(), 0);
    long slice = givenSlice == 0 ? leastSlice : givenSlice;
    require(row >= extent.bytes() && slice >= leastSlice && slice % row == 0, Cl.INVALID_VALUE);
    return new Box(address, row, slice).from(origin[0], origin[1], origin[2]);
  }
}
