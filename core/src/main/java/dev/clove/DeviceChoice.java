package dev.clove;

import dev.clove.backend.Candidate;
import dev.clove.backend.Settings;
import dev.clove.backend.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which device to open, what it must be able to do, and how the built-in devices are set up. A
 * choice is immutable: each method returns a new one.
 *
 * {@snippet :
 * Device.open(DeviceChoice.standard().needingDoubles().needingMemory(8L << 30).withThreads(4));
 * }
 */
public final class DeviceChoice {
  private final DeviceName name;
  private final List<Need> needs;
  private final Settings settings;

  /** Something that a job asks of a device. {@code what} completes "the device lacks ...". */
  private record Need(String what, Predicate<DeviceInfo> metBy) {}

  private DeviceChoice(DeviceName name, List<Need> needs, Settings settings) {
    this.name = name;
    this.needs = needs;
    this.settings = settings;
  }

  /** The device that the environment variable {@code CLOVE_DEVICE} names, or else {@code auto}. */
  public static DeviceChoice standard() {
    return new DeviceChoice(
        DeviceName.fromEnvironment(System.getenv()), List.of(), Settings.from(System.getenv()));
  }

  /**
   * The device of this name. Only {@code auto} falls back.
   *
   * @param name {@code auto} (the best GPU that meets the needs, else {@code cpu}), {@code cpu},
   *     {@code check}, {@code gpu}, {@code gpu:N}, or {@code driver:TEXT} for a driver's device
   *     whose platform or name contains TEXT in any case
   * @throws IllegalArgumentException if the name has none of these forms
   */
  public static DeviceChoice named(String name) {
    return new DeviceChoice(DeviceName.parse(name), List.of(), Settings.from(System.getenv()));
  }

  /** The device at this index of {@link Device#list()}. */
  public static DeviceChoice at(int index) {
    return new DeviceChoice(new DeviceName.Index(index), List.of(), Settings.from(System.getenv()));
  }

  /** Asks for a device that computes with {@code double}. */
  public DeviceChoice needingDoubles() {
    return needing("double precision", DeviceInfo::supportsDoubles);
  }

  /** Asks for a device with images. */
  public DeviceChoice needingImages() {
    return needing("images", DeviceInfo::supportsImages);
  }

  /** Asks for a device with at least this much global memory. */
  public DeviceChoice needingMemory(long bytes) {
    return needing(bytes + " bytes of memory", info -> info.memoryBytes() >= bytes);
  }

  /** Asks for a device with doubles if this source uses them, and likewise with images. */
  public DeviceChoice needing(Source source, BuildOption... options) {
    Translation translation = source.translation(List.of(options));
    return needing("double precision", info -> info.supportsDoubles() || !translation.usesDoubles())
        .needing("images", info -> info.supportsImages() || !translation.usesImages());
  }

  private DeviceChoice needing(String what, Predicate<DeviceInfo> metBy) {
    var more = new ArrayList<>(needs);
    more.add(new Need(what, metBy));
    return new DeviceChoice(name, List.copyOf(more), settings);
  }

  /**
   * Runs {@code cpu} and {@code check} on up to this many threads, from 1 to 4096. The default is
   * {@code CLOVE_THREADS}, or else one for each processor. Drivers are not affected.
   */
  public DeviceChoice withThreads(int threads) {
    return new DeviceChoice(name, needs, settings.withThreads(threads));
  }

  /**
   * Whether {@code cpu} puts work-items in SIMD lanes, or takes its scalar path. The default is
   * {@code CLOVE_VECTORISE}, or else true. Drivers are not affected.
   */
  public DeviceChoice withVectorisation(boolean vectorise) {
    return new DeviceChoice(name, needs, settings.withVectorisation(vectorise));
  }

  /**
   * Whether {@code cpu} starts each kernel in code that is quick to compile, and changes to
   * optimised code when that is ready. Without tiers it runs the optimised code from the start,
   * slowly at first. The results are the same. The default is {@code CLOVE_TIERED}, or else true.
   */
  public DeviceChoice withTiers(boolean tiered) {
    return new DeviceChoice(name, needs, settings.withTiers(tiered));
  }

  /**
   * Sends what kernels on {@code cpu} and {@code check} {@code printf} here, from any thread,
   * instead of to {@link System#out}. Drivers always write to the process's standard output.
   */
  public DeviceChoice withPrinter(Consumer<String> printer) {
    return new DeviceChoice(name, needs, settings.withPrinter(printer));
  }

  Settings settings() {
    return settings;
  }

  /** The best of the devices with this name that meet the needs. */
  Candidate choose(Catalogue catalogue) {
    var refusals = new ArrayList<String>();
    for (Candidate candidate : catalogue.matching(name)) {
      Need unmet = firstUnmet(candidate.info());
      if (unmet == null) {
        return candidate;
      }
      refusals.add(candidate.info() + " lacks " + unmet.what());
    }
    throw new DeviceException(
        refusals.isEmpty()
            ? "there is no device '" + name + "': " + catalogue.summary()
            : "no device '" + name + "' can do the job: " + String.join("; ", refusals));
  }

  private @Nullable Need firstUnmet(DeviceInfo info) {
    for (Need need : needs) {
      if (!need.metBy().test(info)) {
        return need;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
