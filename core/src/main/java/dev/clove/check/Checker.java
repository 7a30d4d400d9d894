package dev.clove.check;

import dev.clove.compiler.ir.Variable;
import java.util.List;

/**
 * Watches the work-groups that one thread runs, and reports to {@link Findings}. A new check is a
 * class that implements this, and a line in {@link KernelInvocation#checkers}.
 */
interface Checker {
  /** The ways in which a value has an effect. */
  enum Use {
    BRANCH,
    ADDRESS,
    GLOBAL_MEMORY,
    /** Of {@code printf}, a barrier, a copy or a wait. */
    ARGUMENT
  }

  default void groupBegins(WorkGroup group) {}

  /** Each of the group's work-items has reached a barrier or returned, and not all the latter. */
  default void barrier(WorkGroup group) {}

  default void groupEnds(WorkGroup group) {}

  /** An access that is about to be made. */
  default void access(Access access) {}

  /** An access that is not made, since it is outside its object or the object is read-only. */
  default void refused(Access access) {}

  /** An index outside an array that is part of the object. */
  default void outsideArray(
      WorkItem item, int site, MemoryObject object, long index, long length) {}

  default void outsideImage(
      WorkItem item, int site, Access.Mode mode, MemoryObject image, long[] place) {}

  /** A use of bits that come from a variable before anything was written to it. */
  default void uninitialised(WorkItem item, int site, Use use, Variable origin) {}

  default void copy(WorkItem item, AsyncCopy copy) {}

  /** A wait for copies, which a barrier follows. */
  default void await(WorkItem item, int site, List<Long> events) {}
}
