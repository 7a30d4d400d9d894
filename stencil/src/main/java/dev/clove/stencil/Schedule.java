package dev.clove.stencil;

import dev.clove.stencil.generate.Strategies;
import dev.clove.stencil.generate.Strategy;
import dev.clove.stencil.generate.Target;
import dev.clove.stencil.plan.Task;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How a stencil's points are shared among work-items. It changes the speed, and the result by at
 * most rounding. A statement that cannot use a setting, such as vectors for a transposed read, goes
 * without it. It is immutable.
 *
 * <p>{@link #standard} and {@link #tuned} choose all settings themselves, so their {@code with}
 * methods throw {@link IllegalStateException}.
 */
public final class Schedule implements Serializable {
  private static final long serialVersionUID = 1;

  /** The settings, or null to choose them for each kernel. */
  private final @Nullable Strategy strategy;

  /** The autotuner's folder, or null if there is no tuning. */
  private final @Nullable String cache;

  private Schedule(@Nullable Strategy strategy, @Nullable String cache) {
    this.strategy = strategy;
    this.cache = cache;
  }

  /** Settings chosen for each kernel from its formula, its size and the kind of device. */
  public static Schedule standard() {
    return new Schedule(null, null);
  }

  /**
   * Times several settings for each large kernel when it is compiled, and remembers the best in
   * {@code clove/stencil} under {@code XDG_CACHE_HOME}, or else under {@code ~/.cache}.
   */
  public static Schedule tuned() {
    return new Schedule(null, "");
  }

  /** As {@link #tuned()}, remembering the results in another folder. */
  public static Schedule tuned(Path cache) {
    return new Schedule(null, cache.toAbsolutePath().toString());
  }

  /** One work-item a point. */
  public static Schedule pointwise() {
    return new Schedule(Strategy.POINTWISE, null);
  }

  /** One work-item a point, in tiles. See {@link #withTile}. */
  public static Schedule tiled(int... sizes) {
    return pointwise().withTile(sizes);
  }

  /**
   * Each work-item marches over {@code length} points along the slowest of the last three axes, and
   * keeps what it will read again in registers.
   */
  public static Schedule pencil(int length) {
    return new Schedule(Strategy.POINTWISE.withPencil(length), null);
  }

  /** Reads what {@link #toString} writes, such as {@code tile=32x8,pencil=8,vector=4,unroll=2}. */
  public static Schedule parse(String text) {
    return switch (text.strip()) {
      case "standard" -> standard();
      case "tuned" -> tuned();
      default -> new Schedule(Strategy.parse(text), null);
    };
  }

  /**
   * These settings with up to three sizes of a tile of work-items, last axis first. On a driver a
   * tile is a work-group. On {@code cpu} it has whole rows, as many as the second size, and all
   * planes.
   */
  public Schedule withTile(int... sizes) {
    return new Schedule(settings().withTile(Arrays.stream(sizes).boxed().toList()), null);
  }

  /** These settings with 1, 2, 4 or 8 neighbours in a row for each work-item. */
  public Schedule withVectorWidth(int width) {
    return new Schedule(settings().withVector(width), null);
  }

  /** These settings with several rows for each work-item, which share their loads. */
  public Schedule withUnroll(int rows) {
    return new Schedule(settings().withUnroll(rows), null);
  }

  private Strategy settings() {
    if (strategy == null) {
      throw new IllegalStateException("the " + this + " schedule chooses its own settings");
    }
    return strategy;
  }

  Strategy choose(Task.Sweep sweep, Bindings bindings, Target target) {
    if (strategy != null) {
      return strategy;
    }
    return cache == null
        ? Strategies.standard(sweep, target)
        : new Tuner(bindings, sweep, target)
            .best(cache.isEmpty() ? Tuner.usualCache() : Path.of(cache));
  }

  /** The text that {@link #parse} reads. It leaves out a tuner's folder. */
  @Override
  public String toString() {
    return strategy != null ? strategy.toString() : cache == null ? "standard" : "tuned";
  }
}
