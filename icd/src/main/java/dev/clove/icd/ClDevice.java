package dev.clove.icd;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import java.util.concurrent.atomic.AtomicLong;

/** The device: what it says of itself, and its memory. */
final class ClDevice {
  /** That of {@code long16}, the widest type. */
  static final int ALIGNMENT = 128;

  static final int MAX_IMAGE_SIDE = 1 << 15;
  static final int MAX_VOLUME_SIDE = 1 << 11;
  static final int MAX_LAYERS = 1 << 11;
  static final int MAX_BUFFER_PIXELS = 1 << 27;
  static final long QUEUE_PROPERTIES =
      Cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | Cl.QUEUE_PROFILING_ENABLE;

  private static final long ARITHMETIC =
      Cl.FP_DENORM | Cl.FP_INF_NAN | Cl.FP_ROUND_TO_NEAREST | Cl.FP_FMA;
  private static final String EXTENSIONS =
      "cl_khr_icd cl_khr_fp16 cl_khr_fp64 cl_khr_byte_addressable_store cl_khr_3d_image_writes"
          + " cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics"
          + " cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics"
          + " cl_khr_int64_base_atomics cl_khr_int64_extended_atomics";

  final long handle;
  final Device core;
  final long maxBufferBytes;
  private final long platform;
  private final long memoryBytes;
  private final AtomicLong used = new AtomicLong();

  ClDevice(long handle, long platform, Device core) {
    this.handle = handle;
    this.platform = platform;
    this.core = core;
    this.memoryBytes = core.info().memoryBytes();
    // Programs take this as leave to allocate several such buffers, and host arrays beside them.
    this.maxBufferBytes = Math.ceilDiv(memoryBytes, 4);
  }

  /** Zeroed memory, which the system may grant though it does not have it: hence the budget. */
  Block allocate(long bytes) {
    long start = used.addAndGet(bytes) <= memoryBytes ? Native.allocate(bytes + ALIGNMENT) : 0;
    if (start == 0) {
      used.addAndGet(-bytes);
      throw new Refusal(Cl.MEM_OBJECT_ALLOCATION_FAILURE);
    }
    return new Block(
        (start + ALIGNMENT - 1) & -ALIGNMENT,
        () -> {
          Native.free(start);
          used.addAndGet(-bytes);
        });
  }

  /** Memory at an address, and how to give it back. */
  record Block(long address, Runnable free) {
    static Block borrowed(long address) {
      return new Block(address, () -> {});
    }
  }

  byte[] info(int name) {
    DeviceInfo info = core.info();
    long group = info.maxGroupSize();
    return switch (name) {
      case Cl.DEVICE_NAME -> Answer.text(info.name());
      case Cl.DEVICE_VENDOR -> Answer.text(ClPlatform.NAME);
      case Cl.DEVICE_VERSION -> Answer.text(ClPlatform.VERSION);
      case Cl.DEVICE_PROFILE -> Answer.text(ClPlatform.PROFILE);
      case Cl.DEVICE_OPENCL_C_VERSION -> Answer.text("OpenCL C 1.2 Clove");
      case Cl.DRIVER_VERSION -> Answer.text(Binary.FORMAT + ".0");
      case Cl.DEVICE_EXTENSIONS -> Answer.text(EXTENSIONS);
      case Cl.DEVICE_BUILT_IN_KERNELS -> Answer.text("");
      case Cl.DEVICE_TYPE -> Answer.words(Cl.DEVICE_TYPE_CPU);
      case Cl.DEVICE_PLATFORM -> Answer.words(platform);
      case Cl.DEVICE_AVAILABLE,
          Cl.DEVICE_COMPILER_AVAILABLE,
          Cl.DEVICE_LINKER_AVAILABLE,
          Cl.DEVICE_ENDIAN_LITTLE,
          Cl.DEVICE_HOST_UNIFIED_MEMORY,
          Cl.DEVICE_IMAGE_SUPPORT,
          Cl.DEVICE_PREFERRED_INTEROP_USER_SYNC ->
          Answer.truth(true);
      case Cl.DEVICE_ERROR_CORRECTION_SUPPORT -> Answer.truth(false);
      // Clove has no vendor number, and the JVM does not know the clock.
      case Cl.DEVICE_VENDOR_ID, Cl.DEVICE_MAX_CLOCK_FREQUENCY -> Answer.integer(0);
      case Cl.DEVICE_MAX_COMPUTE_UNITS -> Answer.integer(info.computeUnits());
      case Cl.DEVICE_ADDRESS_BITS -> Answer.integer(Long.SIZE);
      case Cl.DEVICE_MAX_WORK_ITEM_DIMENSIONS -> Answer.integer(3);
      case Cl.DEVICE_MAX_WORK_GROUP_SIZE -> Answer.words(group);
      case Cl.DEVICE_MAX_WORK_ITEM_SIZES -> Answer.words(group, group, group);
      // Work-items fill the SIMD lanes, so a kernel gains nothing from vector types.
      case Cl.DEVICE_PREFERRED_VECTOR_WIDTH_CHAR,
          Cl.DEVICE_PREFERRED_VECTOR_WIDTH_SHORT,
          Cl.DEVICE_PREFERRED_VECTOR_WIDTH_INT,
          Cl.DEVICE_PREFERRED_VECTOR_WIDTH_LONG,
          Cl.DEVICE_PREFERRED_VECTOR_WIDTH_HALF,
          Cl.DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT,
          Cl.DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE,
          Cl.DEVICE_NATIVE_VECTOR_WIDTH_CHAR,
          Cl.DEVICE_NATIVE_VECTOR_WIDTH_SHORT,
          Cl.DEVICE_NATIVE_VECTOR_WIDTH_INT,
          Cl.DEVICE_NATIVE_VECTOR_WIDTH_LONG,
          Cl.DEVICE_NATIVE_VECTOR_WIDTH_HALF,
          Cl.DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
          Cl.DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE ->
          Answer.integer(1);
      case Cl.DEVICE_HALF_FP_CONFIG, Cl.DEVICE_SINGLE_FP_CONFIG -> Answer.words(ARITHMETIC);
      case Cl.DEVICE_DOUBLE_FP_CONFIG ->
          Answer.words(ARITHMETIC | Cl.FP_ROUND_TO_ZERO | Cl.FP_ROUND_TO_INF);
      case Cl.DEVICE_GLOBAL_MEM_SIZE -> Answer.words(memoryBytes);
      case Cl.DEVICE_MAX_MEM_ALLOC_SIZE, Cl.DEVICE_MAX_CONSTANT_BUFFER_SIZE ->
          Answer.words(maxBufferBytes);
      case Cl.DEVICE_GLOBAL_MEM_CACHE_TYPE -> Answer.integer(Cl.READ_WRITE_CACHE);
      case Cl.DEVICE_GLOBAL_MEM_CACHELINE_SIZE -> Answer.integer((int) Caches.lineBytes());
      case Cl.DEVICE_GLOBAL_MEM_CACHE_SIZE -> Answer.words(Caches.largestBytes());
      case Cl.DEVICE_LOCAL_MEM_TYPE -> Answer.integer(Cl.GLOBAL);
      case Cl.DEVICE_LOCAL_MEM_SIZE -> Answer.words(info.maxLocalBytes());
      case Cl.DEVICE_MEM_BASE_ADDR_ALIGN -> Answer.integer(ALIGNMENT * Byte.SIZE);
      case Cl.DEVICE_MIN_DATA_TYPE_ALIGN_SIZE -> Answer.integer(ALIGNMENT);
      // Clove has no such limits, so these are the least that the specification allows.
      case Cl.DEVICE_MAX_PARAMETER_SIZE -> Answer.words(1024);
      case Cl.DEVICE_MAX_CONSTANT_ARGS, Cl.DEVICE_MAX_WRITE_IMAGE_ARGS -> Answer.integer(8);
      case Cl.DEVICE_MAX_READ_IMAGE_ARGS -> Answer.integer(128);
      case Cl.DEVICE_MAX_SAMPLERS -> Answer.integer(16);
      case Cl.DEVICE_PRINTF_BUFFER_SIZE -> Answer.words(1 << 20);
      case Cl.DEVICE_IMAGE2D_MAX_WIDTH, Cl.DEVICE_IMAGE2D_MAX_HEIGHT ->
          Answer.words(MAX_IMAGE_SIDE);
      case Cl.DEVICE_IMAGE3D_MAX_WIDTH, Cl.DEVICE_IMAGE3D_MAX_HEIGHT, Cl.DEVICE_IMAGE3D_MAX_DEPTH ->
          Answer.words(MAX_VOLUME_SIDE);
      case Cl.DEVICE_IMAGE_MAX_ARRAY_SIZE -> Answer.words(MAX_LAYERS);
      case Cl.DEVICE_IMAGE_MAX_BUFFER_SIZE -> Answer.words(MAX_BUFFER_PIXELS);
      case Cl.DEVICE_PROFILING_TIMER_RESOLUTION -> Answer.words(1);
      case Cl.DEVICE_EXECUTION_CAPABILITIES -> Answer.words(Cl.EXEC_KERNEL);
      case Cl.DEVICE_QUEUE_PROPERTIES -> Answer.words(QUEUE_PROPERTIES);
      case Cl.DEVICE_PARENT_DEVICE,
          Cl.DEVICE_PARTITION_PROPERTIES,
          Cl.DEVICE_PARTITION_AFFINITY_DOMAIN,
          Cl.DEVICE_PARTITION_TYPE ->
          Answer.words(0);
      case Cl.DEVICE_PARTITION_MAX_SUB_DEVICES -> Answer.integer(0);
      case Cl.DEVICE_REFERENCE_COUNT -> Answer.integer(1);
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }
}
