package dev.clove.testing;

import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import dev.clove.Sampler;

/** What an {@code arg_in} line passes, or an {@code arg_out} line expects. */
sealed interface TestArgument {
  record OfValue(Data data) implements TestArgument {}

  record OfBuffer(Data data) implements TestArgument {}

  /** Local memory of this size for a local pointer, and the null pointer for any other. */
  record OfNull(int bytes) implements TestArgument {}

  record OfImage(Data data, ImageFormat format, ImageShape shape) implements TestArgument {}

  record OfSampler(Sampler sampler) implements TestArgument {}
}
