package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import java.util.List;

/** The commands that read, write, copy, fill and map images. */
final class ImageCommands {
  private ImageCommands() {}

  static void transfer(Call call, Transfer transfer) {
    ClQueue queue = call.queue();
    ClImage image = call.image();
    boolean blocking = call.truth();
    long[] origin = call.triple();
    Box.Extent extent = image.layout.extent(call.region());
    Box object = image.part(origin, extent);
    long rowPitch = call.word();
    long slicePitch = call.word();
    require(slicePitch == 0 || image.layout.hasSlicePitch(), Cl.INVALID_VALUE);
    Box host = image.layout.pitched(call.pointer(), rowPitch, slicePitch, extent, Cl.INVALID_VALUE);
    image.allow(transfer);
    int type = transfer == Transfer.READ ? Cl.COMMAND_READ_IMAGE : Cl.COMMAND_WRITE_IMAGE;
    queue.enqueue(
        call,
        new Command(type, List.of(image), () -> transfer.copy(object, host, extent)),
        blocking);
  }

  static void copy(Call call) {
    ClQueue queue = call.queue();
    ClImage source = call.image();
    ClImage target = call.image();
    require(source.layout.format().equals(target.layout.format()), Cl.IMAGE_FORMAT_MISMATCH);
    long[] sourceOrigin = call.triple();
    long[] targetOrigin = call.triple();
    Box.Extent extent = source.layout.extent(call.region());
    Runnable work =
        BufferCommands.copying(
            source.part(sourceOrigin, extent), target.part(targetOrigin, extent), extent);
    queue.enqueue(call, new Command(Cl.COMMAND_COPY_IMAGE, List.of(source, target), work), false);
  }

  static void copyToBuffer(Call call) {
    ClQueue queue = call.queue();
    ClImage image = call.image();
    ClBuffer buffer = call.buffer();
    require(image.parent != buffer, Cl.INVALID_MEM_OBJECT);
    long[] origin = call.triple();
    Box.Extent extent = image.layout.extent(call.region());
    Box from = image.part(origin, extent);
    Box to = buffer.part(call.word(), extent);
    queue.enqueue(
        call,
        new Command(
            Cl.COMMAND_COPY_IMAGE_TO_BUFFER, List.of(image, buffer), () -> from.copyTo(to, extent)),
        false);
  }

  static void copyFromBuffer(Call call) {
    ClQueue queue = call.queue();
    ClBuffer buffer = call.buffer();
    ClImage image = call.image();
    require(image.parent != buffer, Cl.INVALID_MEM_OBJECT);
    long offset = call.word();
    long[] origin = call.triple();
    Box.Extent extent = image.layout.extent(call.region());
    Box to = image.part(origin, extent);
    Box from = buffer.part(offset, extent);
    queue.enqueue(
        call,
        new Command(
            Cl.COMMAND_COPY_BUFFER_TO_IMAGE, List.of(image, buffer), () -> from.copyTo(to, extent)),
        false);
  }

  static void fill(Call call) {
    ClQueue queue = call.queue();
    ClImage image = call.image();
    byte[] pixel = Formats.pixel(image.layout.format(), call.pointer());
    long[] origin = call.triple();
    Box.Extent extent = image.layout.extent(call.region());
    Box part = image.part(origin, extent);
    queue.enqueue(
        call,
        new Command(Cl.COMMAND_FILL_IMAGE, List.of(image), () -> part.fill(pixel, extent)),
        false);
  }

  static long map(Call call) {
    ClQueue queue = call.queue();
    ClImage image = call.image();
    boolean blocking = call.truth();
    long flags = call.word();
    long[] origin = call.triple();
    Box.Extent extent = image.layout.extent(call.region());
    Box host = image.layout.part(image.mapped, origin, extent);
    Native.putWordIfWanted(call.pointer(), host.rowPitch());
    Native.putWordIfWanted(
        image.layout.hasSlicePitch() ? call.pointer() : call.word(), image.layout.slicePitch(host));
    return image.map(call, queue, blocking, flags, image.part(origin, extent), host, extent);
  }
}
