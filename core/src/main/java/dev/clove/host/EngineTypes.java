package dev.clove.host;

import dev.clove.ImageFormat;
import dev.clove.ImageShape;
import dev.clove.Range;
import dev.clove.Sampler;
import dev.clove.backend.Binding;
import dev.clove.backend.Binding.Region;
import dev.clove.cpu.Argument;
import dev.clove.cpu.Grid;
import dev.clove.cpu.Grid.Triple;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;

/** Puts a range and its arguments in the terms that both engines take. */
final class EngineTypes {
  private EngineTypes() {}

  static Grid grid(Range range) {
    return new Grid(
        range.dimensions(),
        new Triple(range.global(0), range.global(1), range.global(2)),
        range.local(0).isEmpty()
            ? null
            : new Triple(
                range.local(0).orElse(1), range.local(1).orElse(1), range.local(2).orElse(1)),
        new Triple(range.offset(0), range.offset(1), range.offset(2)));
  }

  static List<Argument> arguments(Binding[] bindings) {
    var arguments = new Argument[bindings.length];
    Arrays.setAll(arguments, index -> argument(bindings[index]));
    return Arrays.asList(arguments);
  }

  private static Argument argument(Binding binding) {
    return switch (binding) {
      case Region region ->
          new Argument.Memory(HostMemory.segmentOf(region), HostMemory.isHeld(region));
      case Binding.Bytes(byte[] content) -> new Argument.Bytes(MemorySegment.ofArray(content));
      case Binding.LocalBytes(long bytes) -> new Argument.Local(bytes);
      case Binding.Null _ -> new Argument.Memory(MemorySegment.NULL, true);
      case Binding.Sampling(Sampler sampler) ->
          new Argument.Bytes(MemorySegment.ofArray(new int[] {flags(sampler)}));
      case Binding.Pixels(Region region, ImageFormat format, ImageShape shape) ->
          new Argument.Image(
              HostMemory.segmentOf(region),
              HostMemory.isHeld(region),
              shape.width(),
              shape.height(),
              shape.depth(),
              shape.layers(),
              format.order().code(),
              format.type().code());
    };
  }

  /** A sampler as the compiler's {@code CLK_} macros spell it. */
  private static int flags(Sampler sampler) {
    int addressing =
        switch (sampler.addressing()) {
          case NONE -> 0;
          case CLAMP_TO_EDGE -> 2;
          case CLAMP -> 4;
          case REPEAT -> 6;
          case MIRRORED_REPEAT -> 8;
        };
    int filter =
        switch (sampler.filter()) {
          case NEAREST -> 0x10;
          case LINEAR -> 0x20;
        };
    return addressing | filter | (sampler.normalised() ? 1 : 0);
  }
}
