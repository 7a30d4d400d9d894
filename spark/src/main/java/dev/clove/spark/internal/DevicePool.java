package dev.clove.spark.internal;

import dev.clove.CloveException;
import dev.clove.Device;
import dev.clove.DeviceChoice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The open devices of an executor. Tasks that keep to a queue of their own share one. A task that
 * needs the default queue, or several threads of {@code cpu}, has one to itself while it runs.
 */
final class DevicePool {
  /** Spark gives an executor no other place that outlives a task. */
  static final DevicePool OF_EXECUTOR = new DevicePool();

  private static final Logger LOG = LoggerFactory.getLogger("dev.clove.spark");
  private static final int MOST_KEPT = 64;

  private final List<Entry> entries = new ArrayList<>();
  private boolean warned;

  /** An open device, and what tasks have made on it. */
  static final class Entry {
    final Device device;
    private final String name;
    private final int threads;
    private final SequencedMap<List<Object>, Object> kept = new LinkedHashMap<>();
    private int holders;
    private boolean alone;

    private Entry(String name, int threads) {
      this.name = name;
      this.threads = threads;
      device = Device.open(DeviceChoice.named(name).withThreads(threads));
    }

    synchronized <T> T kept(Class<T> type, Object key, Function<Device, T> maker) {
      List<Object> name = List.of(type, key);
      Object found = kept.get(name);
      T value = found == null ? maker.apply(device) : type.cast(found);
      kept.putLast(name, value);
      if (kept.size() > MOST_KEPT) {
        // What holds buffers stays, since nothing else would free them.
        kept.entrySet().stream()
            .filter(each -> !(each.getValue() instanceof AutoCloseable))
            .findFirst()
            .ifPresent(oldest -> kept.remove(oldest.getKey()));
      }
      return value;
    }

    private boolean admitsMore() {
      return !alone && (threads == 1 || device.info().usesDriver());
    }
  }

  synchronized Entry take(String name, int threads, boolean alone) {
    List<Entry> alike =
        entries.stream().filter(each -> each.name.equals(name) && each.threads == threads).toList();
    Entry entry =
        alike.stream()
            .filter(each -> !alone && each.holders > 0 && each.admitsMore())
            .findFirst()
            .or(() -> alike.stream().filter(each -> each.holders == 0).findFirst())
            .orElseGet(() -> open(name, threads));
    entry.holders++;
    entry.alone = alone;
    return entry;
  }

  private Entry open(String name, int threads) {
    var entry = new Entry(name, threads);
    entries.add(entry);
    LOG.info("Clove opened {}, with {} compute units", name, entry.device.info().computeUnits());
    if (name.equals("cpu") && !warned) {
      warned = true;
      vectorApiWarning().ifPresent(LOG::warn);
    }
    return entry;
  }

  static Optional<String> vectorApiWarning() {
    return ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()
        ? Optional.empty()
        : Optional.of(
            "The Vector API is missing from this executor, so Clove's kernels run several times"
                + " slower. Put --add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED"
                + " in spark.executor.extraJavaOptions, or with a local master on the command line"
                + " of java.");
  }

  /** A device that a failed task had to itself is closed, which frees whatever the task left. */
  void giveBack(Entry entry, boolean failed) {
    synchronized (this) {
      entry.holders--;
      if (!failed || !entry.alone) {
        return;
      }
      entries.remove(entry);
    }
    entry.device.cancel();
    try {
      entry.device.close();
    } catch (CloveException late) {
      LOG.debug("The device of a failed task had more to report", late);
    }
  }
}
