package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import java.util.ArrayList;
import java.util.List;

/** The arguments of one call, which are read in order. Handles are checked as they are read. */
final class Call {
  final ClPlatform platform;
  private final long arguments;
  private int next;

  Call(ClPlatform platform, long arguments) {
    this.platform = platform;
    this.arguments = arguments;
  }

  /** A pointer, a size or a bit field. A size of 2^63 or more reads as negative. */
  long word() {
    return Native.wordAt(arguments, next++);
  }

  int integer() {
    return (int) word();
  }

  long count() {
    return Integer.toUnsignedLong(integer());
  }

  boolean truth() {
    return integer() != 0;
  }

  /** A string, which is empty if the pointer is null. */
  String text() {
    long address = word();
    return address == 0 ? "" : Native.text(address);
  }

  /** A pointer that may not be null. */
  long pointer() {
    long address = word();
    require(address != 0, Cl.INVALID_VALUE);
    return address;
  }

  /** Three sizes, none of which may be 0. */
  long[] region() {
    long[] sizes = triple();
    require(sizes[0] > 0 && sizes[1] > 0 && sizes[2] > 0, Cl.INVALID_VALUE);
    return sizes;
  }

  /** An origin. */
  long[] triple() {
    long[] values = Native.words(pointer(), 3);
    require((values[0] | values[1] | values[2]) >= 0, Cl.INVALID_VALUE);
    return values;
  }

  /**
   * A count and an array of that many handles, which must be null if and only if there are none.
   */
  long[] handles(int status) {
    long count = count();
    long array = word();
    require((count == 0) == (array == 0), status);
    return Native.words(array, count);
  }

  Callback callback() {
    var callback = new Callback(word(), word());
    require(callback.isPresent() || callback.data() == 0, Cl.INVALID_VALUE);
    return callback;
  }

  ClDevice device() {
    return platform.device(word());
  }

  /** Reads a list of devices, and tells how many it has. */
  int devices() {
    long[] handles = handles(Cl.INVALID_VALUE);
    for (long handle : handles) {
      platform.device(handle);
    }
    return handles.length;
  }

  ClContext context() {
    return platform.handles.find(word(), ClContext.class, Cl.INVALID_CONTEXT);
  }

  ClQueue queue() {
    return platform.handles.find(word(), ClQueue.class, Cl.INVALID_COMMAND_QUEUE);
  }

  ClEvent event() {
    return platform.handles.find(word(), ClEvent.class, Cl.INVALID_EVENT);
  }

  /** Reads a list of events, for any fault in which {@code status} is the error. */
  List<ClEvent> events(int status) {
    return events(handles(status), status);
  }

  List<ClEvent> events(long[] handles, int status) {
    var events = new ArrayList<ClEvent>(handles.length);
    for (long handle : handles) {
      events.add(platform.handles.find(handle, ClEvent.class, status));
    }
    return events;
  }

  ClMemory memory() {
    return platform.handles.find(word(), ClMemory.class, Cl.INVALID_MEM_OBJECT);
  }

  ClBuffer buffer() {
    return platform.handles.find(word(), ClBuffer.class, Cl.INVALID_MEM_OBJECT);
  }

  ClImage image() {
    return platform.handles.find(word(), ClImage.class, Cl.INVALID_MEM_OBJECT);
  }

  ClSampler sampler() {
    return platform.handles.find(word(), ClSampler.class, Cl.INVALID_SAMPLER);
  }

  ClProgram program() {
    return platform.handles.find(word(), ClProgram.class, Cl.INVALID_PROGRAM);
  }

  ClKernel kernel() {
    return platform.handles.find(word(), ClKernel.class, Cl.INVALID_KERNEL);
  }

  /** Reads the three arguments that end every query, and answers through them. */
  void answer(byte[] value) {
    long target = room(value.length);
    if (target != 0) {
      Native.put(target, value);
    }
  }

  /** Reads them for an answer of this size, and gives the place for it, or 0. */
  long room(long bytes) {
    long room = word();
    long target = word();
    require(target == 0 || Long.compareUnsigned(room, bytes) >= 0, Cl.INVALID_VALUE);
    Native.putWordIfWanted(word(), bytes);
    return target;
  }
}
