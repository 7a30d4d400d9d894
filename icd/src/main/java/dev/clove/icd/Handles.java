package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The live objects, by handle. A handle points to the dispatch table's address, which the loader
 * reads before Clove sees a call. So its word is never freed, and is used again only after many
 * others: a stale handle then gets an error.
 */
final class Handles {
  private static final int QUARANTINE = 1 << 14;
  private static final int BLOCK = 1 << 10;

  private final long dispatch;
  private final Map<Long, Counted> live = new ConcurrentHashMap<>();
  private final ArrayDeque<Long> retired = new ArrayDeque<>();
  private long fresh;
  private int freshLeft;

  Handles(long dispatch) {
    this.dispatch = dispatch;
  }

  synchronized long reserve() {
    if (retired.size() > QUARANTINE) {
      return retired.removeFirst();
    }
    if (freshLeft == 0) {
      fresh = Native.allocate((long) BLOCK * Long.BYTES);
      require(fresh != 0, Cl.OUT_OF_HOST_MEMORY);
      freshLeft = BLOCK;
    }
    long handle = fresh + (long) --freshLeft * Long.BYTES;
    Native.putWordIfWanted(handle, dispatch);
    return handle;
  }

  void add(long handle, Counted object) {
    live.put(handle, object);
  }

  synchronized void retire(long handle) {
    live.remove(handle);
    retired.addLast(handle);
  }

  <T extends Counted> T find(long handle, Class<T> type, int status) {
    Counted object = live.get(handle);
    require(type.isInstance(object), status);
    return type.cast(Objects.requireNonNull(object));
  }
}
