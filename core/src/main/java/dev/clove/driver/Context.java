package dev.clove.driver;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.clove.Sampler;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** An OpenCL context of one device, with the objects that last as long as it does. */
final class Context {
  static final long CL_MEM_READ_WRITE = 1;
  static final int BLOCKING = 1;
  static final int NOT_BLOCKING = 0;

  private static final long CL_CONTEXT_PLATFORM = 0x1084;
  private static final long CL_QUEUE_PROFILING_ENABLE = 1 << 1;
  private static final Cleaner CLEANER = Cleaner.create();

  final OpenCl cl;
  final SignalGuard signals;
  final DriverDevice info;
  final MemorySegment device;
  final MemorySegment handle;

  /** For blocking reads and writes, so that they wait behind no user's commands. */
  private final MemorySegment transfers;

  private final Map<Sampler, MemorySegment> samplers = new ConcurrentHashMap<>();
  private final Map<Object, MemorySegment> kernels = new ConcurrentHashMap<>();

  Context(
      OpenCl cl,
      SignalGuard signals,
      DriverDevice info,
      MemorySegment platform,
      MemorySegment device) {
    this.cl = cl;
    this.signals = signals;
    this.info = info;
    this.device = device;
    try (Arena arena = Arena.ofConfined()) {
      handle =
          cl.create(
              Call.CREATE_CONTEXT,
              arena.allocateFrom(JAVA_LONG, CL_CONTEXT_PLATFORM, platform.address(), 0),
              1,
              arena.allocateFrom(ADDRESS, device),
              NULL,
              NULL);
    }
    try {
      transfers = cl.create(Call.CREATE_QUEUE, handle, device, 0L);
    } catch (RuntimeException failure) {
      cl.release(Call.RELEASE_CONTEXT, handle);
      throw failure;
    }
  }

  MemorySegment newQueue() {
    return cl.create(Call.CREATE_QUEUE, handle, device, CL_QUEUE_PROFILING_ENABLE);
  }

  MemorySegment newBuffer(long bytes) {
    return cl.create(Call.CREATE_BUFFER, handle, CL_MEM_READ_WRITE, bytes, NULL);
  }

  /**
   * Enqueues a command, given its arguments between the queue and the wait list, and waits for it.
   * A blocking write alone may return before other queues can see its data.
   */
  void transfer(Call call, Object... arguments) {
    cl.call(call, OpenCl.append(OpenCl.append(new Object[] {transfers}, arguments), 0, NULL, NULL));
    cl.call(Call.FINISH, transfers);
  }

  MemorySegment sampler(Sampler sampler) {
    return samplers.computeIfAbsent(sampler, this::newSampler);
  }

  private MemorySegment newSampler(Sampler sampler) {
    int addressing =
        switch (sampler.addressing()) {
          case NONE -> 0x1130;
          case CLAMP_TO_EDGE -> 0x1131;
          case CLAMP -> 0x1132;
          case REPEAT -> 0x1133;
          case MIRRORED_REPEAT -> 0x1134;
        };
    int filter =
        switch (sampler.filter()) {
          case NEAREST -> 0x1140;
          case LINEAR -> 0x1141;
        };
    return cl.create(Call.CREATE_SAMPLER, handle, sampler.normalised() ? 1 : 0, addressing, filter);
  }

  /** Releases a kernel, and so its program, when its owner is unreachable or the context closes. */
  void releaseWith(Object owner, MemorySegment kernel) {
    // A later kernel may get the same address, so the key is not the handle.
    var key = new Object();
    kernels.put(key, kernel);
    CLEANER.register(owner, () -> release(key));
  }

  private synchronized void release(Object key) {
    MemorySegment kernel = kernels.remove(key);
    if (kernel != null) {
      cl.release(Call.RELEASE_KERNEL, kernel);
    }
  }

  synchronized void close() {
    List.copyOf(kernels.keySet()).forEach(this::release);
    samplers.values().forEach(sampler -> cl.release(Call.RELEASE_SAMPLER, sampler));
    cl.release(Call.RELEASE_QUEUE, transfers);
    cl.release(Call.RELEASE_CONTEXT, handle);
  }
}
