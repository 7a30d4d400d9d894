package dev.clove.imaging.model;

import dev.clove.Range;
import dev.clove.imaging.Abyss;
import dev.clove.imaging.Region;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Pixels yet to be computed, with a value at every position. Operations build planes from planes,
 * and the engine fuses their steps into kernels. A plane that is used twice is computed once.
 *
 * <p>The bounds are only a label until {@link #extend} or {@link #crop} acts on them. An
 * operation's inputs are zero outside theirs, and its result is made so.
 *
 * <p>Positions in OpenCL C are those of the plane, whatever the tile. A pixel's value must depend
 * on its position alone, so blocks and running sums start at multiples of their length.
 */
public final class Plane {
  /** The distance from the origin to each edge. */
  public static final int LIMIT = Region.UNBOUNDED.right();

  private final Step step;
  private final List<Plane> inputs;
  private final Region bounds;
  private final Format format;
  private final @Nullable Resampler resampler;
  private final Map<Format, Plane> conversions = new EnumMap<>(Format.class);

  private Plane(Step step, List<Plane> inputs, Region bounds, Format format) {
    this(step, inputs, bounds, format, null);
  }

  private Plane(
      Step step, List<Plane> inputs, Region bounds, Format format, @Nullable Resampler resampler) {
    this.resampler = resampler;
    this.step = step;
    this.inputs = inputs;
    this.bounds = bounds;
    this.format = format;
  }

  /** Zero everywhere. */
  public static Plane empty() {
    return generate(Code.PIXELS.call("transparent"), Format.LINEAR).withBounds(Region.EMPTY);
  }

  /** An unbounded plane from {@code float4 f(int x, int y, ...)}. */
  public static Plane generate(Call call, Format format) {
    return new Plane(new Step.Generate(call), List.of(), Region.UNBOUNDED, format);
  }

  /**
   * A picture with its corner at the origin. Integers stay sRGB until something needs otherwise.
   */
  public static Plane read(Picture picture) {
    Format format = picture.type().isInteger() ? Format.PERCEPTUAL : Format.LINEAR;
    return new Plane(new Step.Read(picture), List.of(), picture.bounds(), format)
        .crop(picture.bounds());
  }

  public Step step() {
    return step;
  }

  public List<Plane> inputs() {
    return inputs;
  }

  public Region bounds() {
    return bounds;
  }

  /** What made this plane, if that was an affine map. */
  @Nullable Resampler resampler() {
    return resampler;
  }

  /** This plane, which is zero outside its bounds, as the result of an affine map. */
  Plane madeBy(Resampler maker) {
    return new Plane(new Step.Shift(0, 0), List.of(this), bounds, format, maker);
  }

  /** The same pixels under other bounds. */
  public Plane withBounds(Region other) {
    return other.equals(bounds)
        ? this
        : new Plane(new Step.Shift(0, 0), List.of(this), other, format);
  }

  /** The same colours in another format. */
  public Plane as(Format target) {
    if (target == format) {
      return this;
    }
    return conversions.computeIfAbsent(target, this::convert);
  }

  private Plane convert(Format target) {
    if (format.isPremultiplied()) {
      Format straight = format.isPerceptual() ? Format.PERCEPTUAL : Format.LINEAR;
      return map(Code.PIXELS.call("unpremultiply"), straight).as(target);
    }
    if (format.isPerceptual() == target.isPerceptual()) {
      return map(Code.PIXELS.call("premultiply"), target);
    }
    return format.isPerceptual()
        ? map(Code.PIXELS.call("to_linear"), Format.LINEAR).as(target)
        : map(Code.PIXELS.call("to_perceptual"), Format.PERCEPTUAL).as(target);
  }

  /** Applies {@code float4 f(float4 pixel, ...)}, which keeps the format. */
  public Plane map(Call call) {
    return map(call, format);
  }

  /** Applies {@code float4 f(float4 pixel, ...)}, whose result is in another format. */
  public Plane map(Call call, Format result) {
    return new Plane(new Step.Point(call), List.of(this), bounds, result);
  }

  /**
   * Applies {@code float4 f(float4 pixel, float4 aux, ...)}. Format and bounds stay this plane's.
   */
  public Plane combine(Plane aux, Call call) {
    return new Plane(new Step.Point(call), List.of(this, aux), bounds, format);
  }

  /**
   * The same pixels, computed by a kernel of their own. The kernel that uses them is then the same
   * however they are made, and is compiled once.
   */
  public Plane apart() {
    return map(Step.Point.APART).crop(bounds);
  }

  /** Moved right and down, with its bounds. */
  public Plane shift(int columns, int rows) {
    return new Plane(
        new Step.Shift(columns, rows), List.of(this), bounds.moved(columns, rows), format);
  }

  /** Zero outside a region, which becomes its bounds. */
  public Plane crop(Region region) {
    if (resampler != null && region.equals(bounds)) {
      return this;
    }
    return new Plane(new Step.Clip(region, Abyss.NONE), List.of(this), region, format);
  }

  /** With an abyss outside its bounds. */
  public Plane extend(Abyss abyss) {
    Abyss possible = bounds.isEmpty() ? Abyss.NONE : abyss;
    return new Plane(new Step.Clip(bounds, possible), List.of(this), bounds, format);
  }

  /**
   * Applies {@code float4 f(PASS, int x, int y, ...)}, which gets this plane's pixels from {@code
   * READ(x, y)}. A helper that reads is declared with {@code PASS} and called with {@code PASS_ON}.
   *
   * @param needs from a region of the result to all that is read for it
   */
  public Plane gather(Call call, UnaryOperator<Region> needs) {
    return new Plane(new Step.Gather(call, needs), List.of(this), bounds, format);
  }

  /**
   * Launches {@code kernel void f(PASS, ...)}, for work that neighbouring pixels share. It must
   * call {@code WRITE(x, y, pixel)} once for each pixel from {@code LEFT} and {@code TOP} up to but
   * not including {@code RIGHT} and {@code BOTTOM}, and for no other. It reads as in {@link
   * #gather}.
   *
   * @param range from the region to be written to the work-items
   */
  public Plane sweep(Call call, UnaryOperator<Region> needs, Function<Region, Range> range) {
    return new Plane(new Step.Sweep(call, needs, range, false), List.of(this), bounds, format);
  }

  /**
   * Launches {@code kernel void f(global const float4 *in, global float4 *out, ...)} with a
   * work-item for each pixel of a region. The rows of that region, and of what it needs, lie end to
   * end in {@code out} and {@code in}.
   */
  public Plane launch(Call call, UnaryOperator<Region> needs) {
    // Each copy fuses with its neighbours, and leaves the kernel a buffer that nothing else shapes.
    Call copy = Code.PIXELS.call("unchanged");
    return new Plane(new Step.Plain(call, needs), List.of(map(copy)), bounds, format).map(copy);
  }

  /**
   * As {@link #sweep}, with {@code READ_CHANNEL} and {@code WRITE_CHANNEL} on premultiplied pixels.
   * Four work-items then make one register of a pixel, wherever it lies.
   */
  Plane sweepByChannel(Call call, UnaryOperator<Region> needs, Function<Region, Range> range) {
    return new Plane(new Step.Sweep(call, needs, range, true), List.of(this), bounds, format);
  }
}
