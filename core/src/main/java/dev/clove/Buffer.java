package dev.clove;

import dev.clove.backend.Binding.Region;
import java.lang.foreign.MemorySegment;

/**
 * Elements in a device's memory, off the Java heap. {@link Device} makes buffers, and {@link
 * #slice} and {@link #as} make views of them.
 *
 * <p>Reads and writes cover the whole buffer: take a slice for a part. They wait for the commands
 * that use the buffer, in any queue, and are done when they return. A read also waits for the
 * default queue, and throws if a command that it waited for has failed.
 *
 * <p>An array holds the buffer's scalars: four floats for each {@code float4} or {@code float3},
 * and the bits of unsigned types and of {@code half}. A {@code byte[]} fits any buffer.
 */
public final class Buffer implements AutoCloseable {
  private static final int MAX_ARRAY_LENGTH = Integer.MAX_VALUE - 8;

  private final Allocation allocation;
  private final Region region;
  private final DataType type;
  private final boolean view;

  Buffer(Allocation allocation, DataType type, long length) {
    this(allocation, new Region(allocation.memory(), 0, type.bytes() * length), type, false);
  }

  private Buffer(Allocation allocation, Region region, DataType type, boolean view) {
    this.allocation = allocation;
    this.region = region;
    this.type = type;
    this.view = view;
  }

  static long bytesOf(DataType type, long length) {
    if (length < 0 || length > Long.MAX_VALUE / elementBytes(type)) {
      throw new IllegalArgumentException("a buffer of " + type + " cannot have length " + length);
    }
    return type.bytes() * length;
  }

  static long lengthOf(DataType type, long bytes) {
    if (bytes % elementBytes(type) != 0) {
      throw new IllegalArgumentException(
          "%s bytes are not a whole number of %s, which takes %s"
              .formatted(bytes, type, type.bytes()));
    }
    return bytes / type.bytes();
  }

  private static long elementBytes(DataType type) {
    if (type.bytes() <= 0) {
      throw new IllegalArgumentException("the size of " + type + " is not known");
    }
    return type.bytes();
  }

  /** The device that holds this buffer. */
  public Device device() {
    return allocation.device();
  }

  /** The type of its elements. */
  public DataType type() {
    return type;
  }

  /** The number of elements. */
  public long length() {
    return region.bytes() / type.bytes();
  }

  /** Its size in bytes. */
  public long bytes() {
    return region.bytes();
  }

  /**
   * A view of {@code length} elements from index {@code start}. Slices may overlap. To be a
   * kernel's argument, one must start at a multiple of {@link DeviceInfo#sliceAlignment()} bytes.
   *
   * @throws IndexOutOfBoundsException if those elements are not all in this buffer
   */
  public Buffer slice(long start, long length) {
    if (start < 0 || length < 0 || length > length() - start) {
      throw new IndexOutOfBoundsException(
          "a slice of " + length + " elements from index " + start + " is outside " + this);
    }
    long offset = region.offset() + start * type.bytes();
    return new Buffer(
        allocation, new Region(region.memory(), offset, length * type.bytes()), type, true);
  }

  /** A view of the same bytes as elements of another type. Nothing is converted. */
  public Buffer as(DataType other) {
    long length = lengthOf(other, bytes());
    return new Buffer(
        allocation,
        new Region(region.memory(), region.offset(), length * other.bytes()),
        other,
        true);
  }

  /** Sets every element to a value, in the default queue. See {@link CommandQueue#fill}. */
  public Event fill(Object value) {
    return device().queue().fill(this, value);
  }

  /** Copies this buffer to one of the same size, in the default queue. They may overlap. */
  public Event copyTo(Buffer target) {
    return device().queue().copy(this, target);
  }

  /** Copies the buffer into memory of the same size. */
  public void read(MemorySegment target) {
    allocation.read(region, sameSize(target));
  }

  /** Copies the buffer into an array of the same size. */
  public void read(byte[] target) {
    read(MemorySegment.ofArray(target));
  }

  /** Copies the buffer into an array of the same size. */
  public void read(short[] target) {
    read(holding(Scalar.SHORT, MemorySegment.ofArray(target)));
  }

  /** Copies the buffer into an array of the same size. */
  public void read(int[] target) {
    read(holding(Scalar.INT, MemorySegment.ofArray(target)));
  }

  /** Copies the buffer into an array of the same size. */
  public void read(long[] target) {
    read(holding(Scalar.LONG, MemorySegment.ofArray(target)));
  }

  /** Copies the buffer into an array of the same size. */
  public void read(float[] target) {
    read(holding(Scalar.FLOAT, MemorySegment.ofArray(target)));
  }

  /** Copies the buffer into an array of the same size. */
  public void read(double[] target) {
    read(holding(Scalar.DOUBLE, MemorySegment.ofArray(target)));
  }

  /** Copies memory of the same size into the buffer. */
  public void write(MemorySegment source) {
    allocation.write(region, sameSize(source));
  }

  /** Copies an array of the same size into the buffer. */
  public void write(byte[] source) {
    write(MemorySegment.ofArray(source));
  }

  /** Copies an array of the same size into the buffer. */
  public void write(short[] source) {
    write(holding(Scalar.SHORT, MemorySegment.ofArray(source)));
  }

  /** Copies an array of the same size into the buffer. */
  public void write(int[] source) {
    write(holding(Scalar.INT, MemorySegment.ofArray(source)));
  }

  /** Copies an array of the same size into the buffer. */
  public void write(long[] source) {
    write(holding(Scalar.LONG, MemorySegment.ofArray(source)));
  }

  /** Copies an array of the same size into the buffer. */
  public void write(float[] source) {
    write(holding(Scalar.FLOAT, MemorySegment.ofArray(source)));
  }

  /** Copies an array of the same size into the buffer. */
  public void write(double[] source) {
    write(holding(Scalar.DOUBLE, MemorySegment.ofArray(source)));
  }

  /** Reads the buffer into a new array. */
  public byte[] toByteArray() {
    var array = new byte[arrayLength(Byte.BYTES)];
    read(array);
    return array;
  }

  /** Reads the buffer into a new array. */
  public short[] toShortArray() {
    var array = new short[arrayLength(Short.BYTES)];
    read(array);
    return array;
  }

  /** Reads the buffer into a new array. */
  public int[] toIntArray() {
    var array = new int[arrayLength(Integer.BYTES)];
    read(array);
    return array;
  }

  /** Reads the buffer into a new array. */
  public long[] toLongArray() {
    var array = new long[arrayLength(Long.BYTES)];
    read(array);
    return array;
  }

  /** Reads the buffer into a new array. */
  public float[] toFloatArray() {
    var array = new float[arrayLength(Float.BYTES)];
    read(array);
    return array;
  }

  /** Reads the buffer into a new array. */
  public double[] toDoubleArray() {
    var array = new double[arrayLength(Double.BYTES)];
    read(array);
    return array;
  }

  private int arrayLength(int elementBytes) {
    long length = bytes() / elementBytes;
    if (length > MAX_ARRAY_LENGTH) {
      throw new IllegalArgumentException(
          this + " is too long for an array: read slices of it, or into a MemorySegment");
    }
    return (int) length;
  }

  private MemorySegment holding(Scalar scalar, MemorySegment array) {
    if (!Values.interchangeable(type, scalar)) {
      throw new IllegalArgumentException(
          "%s does not hold %s values; as(Scalar.%s) views its bytes as such"
              .formatted(this, scalar, scalar.name()));
    }
    return array;
  }

  private MemorySegment sameSize(MemorySegment host) {
    if (host.byteSize() != bytes()) {
      throw new IllegalArgumentException(
          "%s has %s bytes, but the host's data has %s".formatted(this, bytes(), host.byteSize()));
    }
    return host;
  }

  /**
   * Waits for the commands that use this buffer, then frees it, which ends its views too. Closing a
   * view does nothing.
   */
  @Override
  public void close() {
    if (!view) {
      allocation.close();
    }
  }

  Allocation allocation() {
    return allocation;
  }

  Region region() {
    return region;
  }

  /** The bytes of the whole buffer of which this may be a view, up to this one's end. */
  Buffer fromStart() {
    var whole = new Region(region.memory(), 0, region.offset() + region.bytes());
    return new Buffer(allocation, whole, DataType.Opaque.VOID, true);
  }

  @Override
  public String toString() {
    return "a buffer of " + length() + " " + type;
  }
}
