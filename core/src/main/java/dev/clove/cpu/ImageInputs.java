package dev.clove.cpu;

import dev.clove.compiler.signature.DataType;
import dev.clove.compiler.signature.KernelParameter;
import dev.clove.cpu.prepare.Inputs;
import dev.clove.cpu.prepare.Inputs.Property;
import dev.clove.cpu.prepare.MemoryObject.Passed;
import dev.clove.cpu.prepare.PreparedKernel;
import java.util.HashMap;
import java.util.Map;

/**
 * The words of a kernel's inputs that hold its samplers and the formats of its images. Code is
 * specialised on them, since nearly all of an image function folds away once they are known.
 */
final class ImageInputs {
  private static final int RGBA = 0x10B5;
  private static final int FLOAT = 0x10DE;
  private static final int NEAREST_CLAMPED_TO_EDGE = 0x12;

  private final Map<Integer, Integer> typical;

  ImageInputs(PreparedKernel kernel) {
    Map<Integer, Integer> words = new HashMap<>();
    int word = Inputs.ARGUMENTS;
    for (KernelParameter parameter : kernel.signature().parameters()) {
      if (parameter.shape() instanceof KernelParameter.Sampler) {
        words.put(word++, NEAREST_CLAMPED_TO_EDGE);
      } else if (parameter.shape() instanceof KernelParameter.ByValue(DataType.Numeric type)) {
        word += type.width();
      }
    }
    for (int object = 0; object < kernel.objects().size(); object++) {
      if (kernel.objects().get(object) instanceof Passed passed
          && passed.parameter().shape() instanceof KernelParameter.Image) {
        words.put(kernel.inputs().index(Property.CHANNEL_ORDER, object), RGBA);
        words.put(kernel.inputs().index(Property.CHANNEL_TYPE, object), FLOAT);
      }
    }
    typical = Map.copyOf(words);
  }

  /** Common values for the words, by index, for code that is generated without a launch. */
  Map<Integer, Integer> typical() {
    return typical;
  }

  /** The values that a launch gives the words, by index. */
  Map<Integer, Integer> of(long[] inputs) {
    if (typical.isEmpty()) {
      return typical;
    }
    Map<Integer, Integer> words = new HashMap<>(typical);
    words.replaceAll((word, _) -> (int) inputs[word]);
    return Map.copyOf(words);
  }
}
