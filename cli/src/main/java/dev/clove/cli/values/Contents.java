package dev.clove.cli.values;

import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/**
 * A buffer or an image, and the array that saving it gives.
 *
 * @param memory the kernel's argument
 * @param reader copies the elements to an array of this type and shape
 */
public record Contents(
    Object memory, ElementType type, long[] shape, Consumer<MemorySegment> reader) {
  public long bytes() {
    return Shapes.count(shape) * type.bytes();
  }

  public HostArray read() {
    HostArray array = HostArray.zeros(type, shape);
    reader.accept(array.data());
    return array;
  }
}
