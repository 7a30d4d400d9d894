package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import java.lang.foreign.Arena;
import java.util.HashSet;

/** A context. All of them share the one device. */
final class ClContext extends Counted {
  private static final long KNOWN_TYPES = (Cl.DEVICE_TYPE_CUSTOM << 1) - 1;

  private final long[] properties;
  private final Callback onError;

  private ClContext(ClPlatform platform, long[] properties, Callback onError) {
    super(platform, null, Cl.INVALID_CONTEXT);
    this.properties = properties;
    this.onError = onError;
  }

  static long create(Call call) {
    long[] properties = properties(call);
    require(call.devices() > 0, Cl.INVALID_VALUE);
    return new ClContext(call.platform, properties, call.callback()).publish();
  }

  static long createFromType(Call call) {
    long[] properties = properties(call);
    long type = call.word();
    Callback onError = call.callback();
    require((int) type == -1 || (type != 0 && (type & ~KNOWN_TYPES) == 0), Cl.INVALID_DEVICE_TYPE);
    require((type & (Cl.DEVICE_TYPE_CPU | Cl.DEVICE_TYPE_DEFAULT)) != 0, Cl.DEVICE_NOT_FOUND);
    return new ClContext(call.platform, properties, onError).publish();
  }

  private static long[] properties(Call call) {
    long list = call.word();
    if (list == 0) {
      return new long[0];
    }
    var seen = new HashSet<Long>();
    int at = 0;
    for (; Native.wordAt(list, at) != 0; at += 2) {
      long name = Native.wordAt(list, at);
      long value = Native.wordAt(list, at + 1L);
      require(seen.add(name), Cl.INVALID_PROPERTY);
      if (name == Cl.CONTEXT_PLATFORM) {
        require(value == call.platform.handle, Cl.INVALID_PLATFORM);
      } else {
        require(
            name == Cl.CONTEXT_INTEROP_USER_SYNC && (value == 0 || value == 1),
            Cl.INVALID_PROPERTY);
      }
    }
    return Native.words(list, at + 1L);
  }

  @Override
  ClContext context() {
    return this;
  }

  /** Tells of a failure that no error code can describe, on standard error and to the callback. */
  void report(String message) {
    System.err.println("clove: " + message);
    if (onError.isPresent()) {
      try (Arena arena = Arena.ofConfined()) {
        Native.call(
            onError.function(), arena.allocateFrom(message).address(), 0, 0, onError.data());
      }
    }
  }

  byte[] info(int name) {
    return switch (name) {
      case Cl.CONTEXT_REFERENCE_COUNT -> referenceCount();
      case Cl.CONTEXT_NUM_DEVICES -> Answer.integer(1);
      case Cl.CONTEXT_DEVICES -> Answer.words(platform.device.handle);
      case Cl.CONTEXT_PROPERTIES -> Answer.words(properties);
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }
}
