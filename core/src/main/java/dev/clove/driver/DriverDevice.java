package dev.clove.driver;

import dev.clove.DeviceInfo;
import dev.clove.backend.Backend;
import dev.clove.backend.Candidate;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

/** A device of a driver, and what the driver says of it. */
final class DriverDevice implements Candidate, DeviceInfo {
  private static final int CL_PLATFORM_VERSION = 0x0901;
  private static final int CL_PLATFORM_VENDOR = 0x0903;
  private static final int CL_DEVICE_TYPE = 0x1000;
  private static final int CL_DEVICE_MAX_COMPUTE_UNITS = 0x1002;
  private static final int CL_DEVICE_MAX_WORK_GROUP_SIZE = 0x1004;
  private static final int CL_DEVICE_MAX_CLOCK_FREQUENCY = 0x100C;
  private static final int CL_DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010;
  private static final int CL_DEVICE_IMAGE_SUPPORT = 0x1016;
  private static final int CL_DEVICE_MEM_BASE_ADDR_ALIGN = 0x1019;
  private static final int CL_DEVICE_GLOBAL_MEM_SIZE = 0x101F;
  private static final int CL_DEVICE_LOCAL_MEM_SIZE = 0x1023;
  private static final int CL_DEVICE_ENDIAN_LITTLE = 0x1026;
  private static final int CL_DEVICE_AVAILABLE = 0x1027;
  private static final int CL_DEVICE_COMPILER_AVAILABLE = 0x1028;
  private static final int CL_DEVICE_NAME = 0x102B;
  private static final int CL_DRIVER_VERSION = 0x102D;
  private static final int CL_DEVICE_VERSION = 0x102F;
  private static final int CL_DEVICE_EXTENSIONS = 0x1030;
  private static final int CL_DEVICE_HOST_UNIFIED_MEMORY = 0x1035;
  private static final long CL_DEVICE_TYPE_CPU = 1 << 1;
  private static final long CL_DEVICE_TYPE_GPU = 1 << 2;

  /** Vendors count compute units differently, so a GPU with its own memory outranks any without. */
  private static final double DISCRETE = 1e6;

  private final OpenCl cl;
  private final SignalGuard signals;
  private final MemorySegment platform;
  private final MemorySegment handle;
  private final String platformName;
  private final String aliases;
  private final String id;
  private final String name;
  private final String version;
  private final Type type;
  private final int computeUnits;
  private final long memoryBytes;
  private final long maxBufferBytes;
  private final long maxLocalBytes;
  private final long maxGroupSize;
  private final int sliceAlignment;
  private final boolean doubles;
  private final boolean halves;
  private final boolean images;
  private final double power;

  DriverDevice(
      OpenCl cl,
      SignalGuard signals,
      String platformName,
      MemorySegment platform,
      MemorySegment handle,
      long earlierGpus) {
    this.cl = cl;
    this.signals = signals;
    this.platformName = platformName;
    this.platform = platform;
    this.handle = handle;
    aliases =
        cl.text(Call.GET_PLATFORM_INFO, platform, CL_PLATFORM_VENDOR)
            + "\n"
            + cl.text(Call.GET_PLATFORM_INFO, platform, CL_PLATFORM_VERSION);
    name = text(CL_DEVICE_NAME);
    version = text(CL_DEVICE_VERSION) + ", driver " + text(CL_DRIVER_VERSION);
    long bits = number(CL_DEVICE_TYPE);
    // A simulator claims every type, and should not pass for the machine's best GPU.
    type =
        (bits & CL_DEVICE_TYPE_CPU) != 0
            ? Type.CPU
            : (bits & CL_DEVICE_TYPE_GPU) != 0 ? Type.GPU : Type.ACCELERATOR;
    id = type == Type.GPU ? "gpu:" + earlierGpus : "driver:" + name;
    computeUnits = (int) number(CL_DEVICE_MAX_COMPUTE_UNITS);
    memoryBytes = number(CL_DEVICE_GLOBAL_MEM_SIZE);
    maxBufferBytes = number(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    maxLocalBytes = number(CL_DEVICE_LOCAL_MEM_SIZE);
    maxGroupSize = number(CL_DEVICE_MAX_WORK_GROUP_SIZE);
    sliceAlignment = (int) Math.max(1, number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / Byte.SIZE);
    doubles = text(CL_DEVICE_EXTENSIONS).contains("cl_khr_fp64");
    halves = text(CL_DEVICE_EXTENSIONS).contains("cl_khr_fp16");
    images = number(CL_DEVICE_IMAGE_SUPPORT) != 0;
    power =
        (number(CL_DEVICE_HOST_UNIFIED_MEMORY) == 0 ? DISCRETE : 1.0)
            * computeUnits
            * (double) Math.max(1, number(CL_DEVICE_MAX_CLOCK_FREQUENCY));
  }

  private long number(int property) {
    return cl.number(Call.GET_DEVICE_INFO, handle, property);
  }

  private String text(int property) {
    return cl.text(Call.GET_DEVICE_INFO, handle, property);
  }

  boolean supportsHalves() {
    return halves;
  }

  Optional<String> whyUnusable() {
    if (version.matches("OpenCL 1\\.[01]\\b.*")) {
      return Optional.of("it predates OpenCL 1.2");
    }
    if (number(CL_DEVICE_AVAILABLE) == 0 || number(CL_DEVICE_COMPILER_AVAILABLE) == 0) {
      return Optional.of("it or its compiler is not available");
    }
    return number(CL_DEVICE_ENDIAN_LITTLE) == 0
        ? Optional.of("it is big-endian")
        : Optional.empty();
  }

  @Override
  public Backend open() {
    return signals.around(
        () -> new DriverBackend(new Context(cl, signals, this, platform, handle)));
  }

  @Override
  public DeviceInfo info() {
    return this;
  }

  @Override
  public String aliases() {
    return aliases;
  }

  @Override
  public double power() {
    return power;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String platform() {
    return platformName;
  }

  @Override
  public String version() {
    return version;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public boolean usesDriver() {
    return true;
  }

  @Override
  public int computeUnits() {
    return computeUnits;
  }

  @Override
  public long memoryBytes() {
    return memoryBytes;
  }

  @Override
  public long maxBufferBytes() {
    return maxBufferBytes;
  }

  @Override
  public long maxLocalBytes() {
    return maxLocalBytes;
  }

  @Override
  public long maxGroupSize() {
    return maxGroupSize;
  }

  @Override
  public int sliceAlignment() {
    return sliceAlignment;
  }

  @Override
  public boolean supportsDoubles() {
    return doubles;
  }

  @Override
  public boolean supportsImages() {
    return images;
  }

  @Override
  public String toString() {
    return type == Type.GPU ? id + " (" + name + ")" : id + " (" + platformName + ")";
  }
}
