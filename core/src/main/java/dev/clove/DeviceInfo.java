package dev.clove;

/**
 * What a device is and can do. Tell devices apart by {@link #id}, not by {@code equals}. Clove
 * alone implements this, and may add methods.
 */
public interface DeviceInfo {
  /** The kinds of hardware. */
  enum Type {
    /** The host's processor. */
    CPU,
    /** A graphics processor. */
    GPU,
    /** Any other device of a driver. */
    ACCELERATOR
  }

  /** What {@link Device#open(String)} takes to open it: {@code cpu}, {@code gpu:0} and so on. */
  String id();

  /** The device's own name. */
  String name();

  /** The name of its OpenCL platform: {@code Clove} for the built-in devices. */
  String platform();

  /** Its version of OpenCL, and that of its driver. */
  String version();

  /** Its kind of hardware. */
  Type type();

  /** Whether it runs through a system driver, rather than on Clove's own compiler. */
  boolean usesDriver();

  /** How many work-groups it can run at once: threads on {@code cpu}. */
  int computeUnits();

  /** The size of its global memory. */
  long memoryBytes();

  /** The largest buffer that it promises to allocate. */
  long maxBufferBytes();

  /** The most local memory that a work-group can have. */
  long maxLocalBytes();

  /** The most work-items in a work-group. A kernel may allow fewer. */
  long maxGroupSize();

  /** The number of bytes that must divide the start of a slice passed to a kernel. */
  int sliceAlignment();

  /** Whether it computes with {@code double}. */
  boolean supportsDoubles();

  /** Whether it has images and samplers. */
  boolean supportsImages();
}
