package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import dev.clove.Sampler;

/** A sampler. */
final class ClSampler extends Counted {
  final Sampler value;
  private final ClContext context;
  private final int addressing;
  private final int filter;

  private ClSampler(ClContext context, boolean normalised, int addressing, int filter) {
    super(context.platform, context, Cl.INVALID_SAMPLER);
    require(filter == Cl.FILTER_NEAREST || filter == Cl.FILTER_LINEAR, Cl.INVALID_VALUE);
    // What a repeat does to coordinates that are not normalised is undefined, but is no error.
    Sampler.Addressing mode =
        switch (addressing) {
          case Cl.ADDRESS_NONE -> Sampler.Addressing.NONE;
          case Cl.ADDRESS_CLAMP_TO_EDGE -> Sampler.Addressing.CLAMP_TO_EDGE;
          case Cl.ADDRESS_CLAMP -> Sampler.Addressing.CLAMP;
          case Cl.ADDRESS_REPEAT ->
              normalised ? Sampler.Addressing.REPEAT : Sampler.Addressing.CLAMP_TO_EDGE;
          case Cl.ADDRESS_MIRRORED_REPEAT ->
              normalised ? Sampler.Addressing.MIRRORED_REPEAT : Sampler.Addressing.CLAMP_TO_EDGE;
          default -> throw new Refusal(Cl.INVALID_VALUE);
        };
    this.context = context;
    this.addressing = addressing;
    this.filter = filter;
    this.value =
        new Sampler(
            normalised,
            mode,
            filter == Cl.FILTER_LINEAR ? Sampler.Filter.LINEAR : Sampler.Filter.NEAREST);
  }

  static long create(Call call) {
    return new ClSampler(call.context(), call.truth(), call.integer(), call.integer()).publish();
  }

  @Override
  ClContext context() {
    return context;
  }

  byte[] info(int name) {
    return switch (name) {
      case Cl.SAMPLER_REFERENCE_COUNT -> referenceCount();
      case Cl.SAMPLER_CONTEXT -> Answer.words(context.handle());
      case Cl.SAMPLER_NORMALIZED_COORDS -> Answer.truth(value.normalised());
      case Cl.SAMPLER_ADDRESSING_MODE -> Answer.integer(addressing);
      case Cl.SAMPLER_FILTER_MODE -> Answer.integer(filter);
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }
}
