package dev.clove.formats;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** An open {@code .npy} file, of which any box can be read. It may be shared between threads. */
public final class NpyReader implements Closeable {
  private static final int CHUNK = 1 << 20;

  /** A gap of up to this many bytes is read rather than skipped. */
  private static final int NARROW_GAP = 1 << 14;

  private final Path file;
  private final FileChannel channel;
  private final Bytes bytes;
  private final NpyHeader header;
  private final long start;

  private NpyReader(Path file, FileChannel channel) throws IOException {
    this.file = file;
    this.channel = channel;
    bytes = new Bytes.InFile(channel, channel.size());
    try (InputStream in = bytes.stream(0, bytes.size())) {
      header = NpyHeader.read(file, in);
      start = bytes.size() - in.skip(bytes.size());
    }
    long promised = HostArray.bytes(header.type(), header.shape());
    if (bytes.size() - start < promised) {
      throw Npy.truncated(file, promised);
    }
  }

  /**
   * Reads the header.
   *
   * @throws FormatException if the file is damaged, or holds anything but plain numbers
   */
  public static NpyReader open(Path file) throws IOException {
    FormatException.refuseFolder(file);
    FileChannel channel = FileChannel.open(file);
    try {
      return new NpyReader(file, channel);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  /** The type of the elements. */
  public ElementType type() {
    return header.type();
  }

  /** The length of each axis. */
  public long[] shape() {
    return header.shape().clone();
  }

  /**
   * Reads the box of a {@code size} whose first element has the indices {@code corner}, into memory
   * that lives as long as {@code arena}. Fortran order and the other byte order are converted.
   *
   * @throws IllegalArgumentException if the box does not lie within the array
   * @throws IllegalStateException if the reader is closed
   */
  public HostArray read(long[] corner, long[] size, Arena arena) throws IOException {
    if (!channel.isOpen()) {
      throw new IllegalStateException(file + " is closed");
    }
    long[] shape = header.shape();
    if (corner.length != shape.length
        || size.length != shape.length
        || IntStream.range(0, shape.length)
            .anyMatch(d -> corner[d] < 0 || size[d] < 0 || size[d] > shape[d] - corner[d])) {
      throw new IllegalArgumentException(
          "a box of %s at %s does not lie within %s"
              .formatted(Arrays.toString(size), Arrays.toString(corner), Arrays.toString(shape)));
    }
    HostArray box = HostArray.zeros(arena, type(), size);
    if (header.fortranOrder()) {
      try (Arena scratch = Arena.ofConfined()) {
        MemorySegment stored = scratch.allocate(box.data().byteSize());
        gather(reversed(shape), reversed(corner), reversed(size), stored);
        new Npy.FortranOrder(size, type().bytes()).scatter(stored, box.data());
      }
    } else {
      gather(shape, corner, size, box.data());
    }
    if (header.order() != ByteOrder.nativeOrder()) {
      Npy.swapBytes(box.data(), type().part().bytes());
    }
    return box;
  }

  private static long[] reversed(long[] values) {
    return IntStream.range(0, values.length)
        .mapToLong(d -> values[values.length - 1 - d])
        .toArray();
  }

  /** Copies a box of an array in C order, run by run, through a buffer that only moves on. */
  private void gather(long[] shape, long[] corner, long[] size, MemorySegment target)
      throws IOException {
    long run = type().bytes();
    long period = run;
    for (int d = shape.length - 1; d >= 0 && run == period; d--) {
      run *= size[d];
      period *= shape[d];
    }
    byte[] buffer = new byte[CHUNK];
    long bufferStart = 0;
    long bufferEnd = 0;
    for (long done = 0; done < target.byteSize(); ) {
      long position = position(shape, corner, size, done / type().bytes());
      long wanted = run - done % run;
      if (position >= bufferEnd) {
        long ahead = period - run <= NARROW_GAP ? bytes.size() - position : wanted;
        bufferStart = position;
        bufferEnd = position + Math.min(CHUNK, ahead);
        bytes.read(position, buffer, 0, (int) (bufferEnd - position));
      }
      long count = Math.min(wanted, bufferEnd - position);
      MemorySegment.copy(
          MemorySegment.ofArray(buffer), position - bufferStart, target, done, count);
      done += count;
    }
  }

  /** Where an element of the box lies in the file. */
  private long position(long[] shape, long[] corner, long[] size, long element) {
    long position = start;
    long stride = type().bytes();
    long rest = element;
    for (int d = shape.length - 1; d >= 0; d--) {
      position += stride * (corner[d] + rest % size[d]);
      rest /= size[d];
      stride *= shape[d];
    }
    return position;
  }

  /** Closes the file. Boxes that were read stay valid. */
  @Override
  public void close() throws IOException {
    channel.close();
  }
}
