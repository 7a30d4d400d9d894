package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

/** The rules of {@code cl_mem_flags}. */
final class MemoryFlags {
  private static final long KERNEL = Cl.MEM_READ_WRITE | Cl.MEM_WRITE_ONLY | Cl.MEM_READ_ONLY;
  private static final long HOST =
      Cl.MEM_HOST_WRITE_ONLY | Cl.MEM_HOST_READ_ONLY | Cl.MEM_HOST_NO_ACCESS;
  private static final long ORIGIN =
      Cl.MEM_USE_HOST_PTR | Cl.MEM_ALLOC_HOST_PTR | Cl.MEM_COPY_HOST_PTR;

  private MemoryFlags() {}

  static long checked(long flags) {
    require(
        (flags & ~(KERNEL | HOST | ORIGIN)) == 0
            && Long.bitCount(flags & KERNEL) <= 1
            && Long.bitCount(flags & HOST) <= 1
            && ((flags & Cl.MEM_USE_HOST_PTR) == 0 || (flags & ORIGIN) == Cl.MEM_USE_HOST_PTR),
        Cl.INVALID_VALUE);
    return flags == 0 ? Cl.MEM_READ_WRITE : flags;
  }

  static void checkHostPointer(long flags, long pointer) {
    require(
        ((flags & (Cl.MEM_USE_HOST_PTR | Cl.MEM_COPY_HOST_PTR)) != 0) == (pointer != 0),
        Cl.INVALID_HOST_PTR);
  }

  /** The flags of a view of a buffer, which may narrow its parent's access but not widen it. */
  static long inherited(long flags, long parent) {
    checked(flags);
    long kernel = flags & KERNEL;
    long host = flags & HOST;
    require(
        (flags & ORIGIN) == 0
            && (kernel == 0 || (parent & (Cl.MEM_WRITE_ONLY | Cl.MEM_READ_ONLY) & ~kernel) == 0)
            && (host == 0 || host == Cl.MEM_HOST_NO_ACCESS || (parent & HOST & ~host) == 0),
        Cl.INVALID_VALUE);
    return flags | (parent & (ORIGIN | (kernel == 0 ? KERNEL : 0) | (host == 0 ? HOST : 0)));
  }
}
