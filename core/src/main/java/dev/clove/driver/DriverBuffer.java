package dev.clove.driver;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.clove.DeviceException;
import dev.clove.DeviceInfo;
import dev.clove.backend.Binding;
import dev.clove.backend.Binding.Pixels;
import dev.clove.backend.Binding.Region;
import dev.clove.backend.Memory;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A buffer object. Where it wraps the caller's memory, that memory holds the truth between
 * commands, and each command brings in what it uses and sends back what it may have changed.
 */
final class DriverBuffer implements Memory {
  /** Drivers have been known to cut sizes to 32 bits, so no one fill is larger than this. */
  static final long MAX_FILL_BYTES = 1 << 30;

  /**
   * NVIDIA's fill faults past 2^31 patterns from a buffer's start, so copies do what lies beyond.
   */
  static final long MAX_FILL_ELEMENTS = 1L << 30;

  private static final long CL_MEM_USE_HOST_PTR = 1 << 3;
  private static final int CL_BUFFER_CREATE_TYPE_REGION = 0x1220;
  private static final long STAGING_BYTES = 4 << 20;
  private static final int MAX_KEPT_VIEWS = 256;

  private final Context context;
  private final MemorySegment handle;
  private final long bytes;
  private final @Nullable MemorySegment host;
  private final SequencedMap<Binding, MemorySegment> views = new LinkedHashMap<>();

  private DriverBuffer(
      Context context, MemorySegment handle, long bytes, @Nullable MemorySegment host) {
    this.context = context;
    this.handle = handle;
    this.bytes = bytes;
    this.host = host;
  }

  static DriverBuffer allocate(Context context, long bytes) {
    return new DriverBuffer(context, create(context, bytes), bytes, null);
  }

  /** A processor's driver works in the memory itself, which makes the copies vanish. */
  static DriverBuffer wrap(Context context, MemorySegment host) {
    long bytes = host.byteSize();

    long flags = Context.CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR;
    MemorySegment handle =
        worksInPlace(context, host)
            ? context.cl.create(Call.CREATE_BUFFER, context.handle, flags, bytes, host)
            : create(context, bytes);
    return new DriverBuffer(context, handle, bytes, host);
  }

  static boolean worksInPlace(Context context, MemorySegment host) {
    return context.info.type() == DeviceInfo.Type.CPU
        && host.byteSize() > 0
        && host.address() % context.info.sliceAlignment() == 0;
  }

  /** OpenCL has no empty buffer, and clearing goes by words. */
  private static long padded(long bytes) {
    return Math.max(1, Math.ceilDiv(bytes, Integer.BYTES)) * Integer.BYTES;
  }

  private static MemorySegment create(Context context, long bytes) {
    DeviceInfo info = context.info;

    Supplier<String> message =
        () ->
            "%s has no room for a buffer of %s bytes: it has %s, and promises at most %s in one"
                .formatted(info, bytes, info.memoryBytes(), info.maxBufferBytes());
    if (bytes > info.memoryBytes()) {
      throw new DeviceException(message.get());
    }
    try {
      return context.newBuffer(padded(bytes));
    } catch (DeviceException refused) {
      throw bytes > info.maxBufferBytes() ? new DeviceException(message.get(), refused) : refused;
    }
  }

  MemorySegment handle() {
    return handle;
  }

  /** The caller's memory, if this wraps some. */
  @Nullable MemorySegment host() {
    return host;
  }

  void clear() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment zero = arena.allocate(JAVA_INT);
      long size = padded(bytes);
      long filled = Math.min(size, MAX_FILL_ELEMENTS * zero.byteSize());
      for (long done = 0; done < filled; done += MAX_FILL_BYTES) {
        context.transfer(
            Call.FILL_BUFFER,
            handle,
            zero,
            zero.byteSize(),
            done,
            Math.min(MAX_FILL_BYTES, filled - done));
      }
      for (long done = filled; done < size; done *= 2) {
        context.transfer(Call.COPY_BUFFER, handle, handle, 0L, done, Math.min(done, size - done));
      }
    }
  }

  /**
   * The object that a kernel gets for a region.
   *
   * @param temporaries takes objects to release once the launch is enqueued
   */
  MemorySegment argument(Region region, List<MemorySegment> temporaries) {
    return region.offset() == 0 || region.bytes() == 0
        ? handle
        : view(region, () -> subBuffer(region), temporaries);
  }

  /** The object that a kernel gets for an image over this buffer. */
  MemorySegment argument(Pixels pixels, List<MemorySegment> temporaries) {
    MemorySegment storage = argument(pixels.region(), temporaries);
    return view(
        pixels,
        () -> DriverImage.create(context, pixels.format(), pixels.shape(), storage),
        temporaries);
  }

  private synchronized MemorySegment view(
      Binding key, Supplier<MemorySegment> maker, List<MemorySegment> temporaries) {
    MemorySegment view = views.get(key);
    if (view == null) {
      view = maker.get();
      if (views.size() < MAX_KEPT_VIEWS) {
        views.put(key, view);
      } else {
        temporaries.add(view);
      }
    }
    return view;
  }

  private MemorySegment subBuffer(Region region) {
    try (Arena arena = Arena.ofConfined()) {
      return context.cl.create(
          Call.CREATE_SUB_BUFFER,
          handle,
          Context.CL_MEM_READ_WRITE,
          CL_BUFFER_CREATE_TYPE_REGION,
          arena.allocateFrom(JAVA_LONG, region.offset(), region.bytes()));
    }
  }

  @Override
  public void read(long offset, MemorySegment target) {
    if (host != null) {
      target.copyFrom(host.asSlice(offset, target.byteSize()));
    } else {
      transfer(Call.READ_BUFFER, offset, target);
    }
  }

  @Override
  public void write(long offset, MemorySegment source) {
    if (host != null) {
      host.asSlice(offset).copyFrom(source);
    } else {
      transfer(Call.WRITE_BUFFER, offset, source);
    }
  }

  /**
   * The collector may move an array, so its bytes pass through native memory, a piece at a time.
   */
  private void transfer(Call call, long offset, MemorySegment data) {
    long size = data.byteSize();
    if (data.isNative() && size > 0) {
      context.transfer(call, handle, Context.BLOCKING, offset, size, data);
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment staging = arena.allocate(Math.min(size, STAGING_BYTES), Long.BYTES);
      for (long done = 0; done < size; done += STAGING_BYTES) {
        long step = Math.min(STAGING_BYTES, size - done);
        if (call == Call.WRITE_BUFFER) {
          MemorySegment.copy(data, done, staging, 0, step);
        }
        context.transfer(call, handle, Context.BLOCKING, offset + done, step, staging);
        if (call == Call.READ_BUFFER) {
          MemorySegment.copy(staging, 0, data, done, step);
        }
      }
    }
  }

  @Override
  public boolean isAlive() {
    return host == null || host.scope().isAlive();
  }

  @Override
  public synchronized void free() {
    views.reversed().values().forEach(view -> context.cl.release(Call.RELEASE_MEMORY, view));
    views.clear();
    context.cl.release(Call.RELEASE_MEMORY, handle);
  }
}
