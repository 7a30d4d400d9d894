package dev.clove;

/**
 * How a kernel reads an image: the argument for a {@code sampler_t}.
 *
 * @param normalised whether coordinates run from 0 to 1, rather than count pixels
 */
public record Sampler(boolean normalised, Addressing addressing, Filter filter) {
  /** What lies outside an image. */
  public enum Addressing {
    /** The kernel promises to stay inside. */
    NONE,
    /** The nearest pixel. */
    CLAMP_TO_EDGE,
    /** The border colour. */
    CLAMP,
    /** The image again. It needs normalised coordinates. */
    REPEAT,
    /** The image and its mirror image in turn. It needs normalised coordinates. */
    MIRRORED_REPEAT
  }

  /** What lies between pixels. */
  public enum Filter {
    /** The nearest pixel. */
    NEAREST,
    /** A weighted mean of the pixels around. */
    LINEAR
  }

  /** Refuses to repeat without normalised coordinates, which OpenCL leaves undefined. */
  public Sampler {
    if (!normalised
        && (addressing == Addressing.REPEAT || addressing == Addressing.MIRRORED_REPEAT)) {
      throw new IllegalArgumentException(addressing + " needs normalised coordinates");
    }
  }
}
