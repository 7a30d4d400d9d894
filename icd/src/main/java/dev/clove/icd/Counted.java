package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import org.jspecify.annotations.Nullable;

/**
 * An object with a handle. It lives while the host has a reference, or another object or a pending
 * command holds it. The two are counted apart, so that one release too many frees nothing in use.
 */
abstract sealed class Counted
    permits ClContext, ClQueue, ClEvent, ClMemory, ClSampler, ClProgram, ClKernel {
  final ClPlatform platform;
  private final int invalid;
  private final @Nullable Counted owner;
  private final Object counts = new Object();
  private long handle;
  private int references = 1;
  private int holds;

  /** It will hold {@code owner}. {@code invalid} is the error for its use once it is gone. */
  Counted(ClPlatform platform, @Nullable Counted owner, int invalid) {
    this.platform = platform;
    this.owner = owner;
    this.invalid = invalid;
  }

  abstract ClContext context();

  /** Frees what it has, once nothing refers to it. */
  void destroy() {}

  /** Gives it its handle, with one reference. */
  final long publish() {
    if (owner != null) {
      owner.hold();
    }
    handle = platform.handles.reserve();
    platform.handles.add(handle, this);
    return handle;
  }

  final long handle() {
    return handle;
  }

  final byte[] referenceCount() {
    synchronized (counts) {
      return Answer.integer(references);
    }
  }

  final void requireIn(ClContext context) {
    require(context() == context, Cl.INVALID_CONTEXT);
  }

  final void retain() {
    count(1, 0);
  }

  final void release() {
    count(-1, 0);
  }

  final void hold() {
    count(0, 1);
  }

  final void letGo() {
    count(0, -1);
  }

  private void count(int moreReferences, int moreHolds) {
    synchronized (counts) {
      require((references > 0 || holds > 0) && references + moreReferences >= 0, invalid);
      references += moreReferences;
      holds += moreHolds;
      if (references > 0 || holds > 0) {
        return;
      }
    }
    platform.handles.retire(handle);
    destroy();
    if (owner != null) {
      owner.letGo();
    }
  }
}
