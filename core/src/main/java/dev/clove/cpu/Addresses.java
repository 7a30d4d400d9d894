package dev.clove.cpu;

import dev.clove.cpu.ObjectTable.Binding;
import dev.clove.cpu.prepare.Inputs;
import dev.clove.cpu.prepare.Inputs.Property;
import dev.clove.cpu.prepare.MemoryObject;
import dev.clove.cpu.prepare.PreparedKernel;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The integer values of pointers. They are made up, so a kernel never learns a real address: each
 * object has a wide zone of its own, and buffers that overlap share one.
 */
final class Addresses {
  private Addresses() {}

  /** The middle of an object's own zone. */
  static long of(int object) {
    return object * Inputs.ZONE;
  }

  private static long zone(long address) {
    return Math.floorDiv(address + Inputs.ZONE / 2, Inputs.ZONE);
  }

  /** Writes each object's address into the inputs. */
  static void assign(PreparedKernel kernel, Binding binding) {
    MemorySegment[] shared = binding.shared();
    List<Integer> byPlace =
        IntStream.range(0, shared.length)
            .boxed()
            .sorted(Comparator.comparingLong(i -> shared[i].address()))
            .toList();
    long shift = 0;
    long end = 0;
    for (int object : byPlace) {
      long address = of(object);
      if (kernel.objects().get(object) instanceof MemoryObject.Passed passed
          && binding.arguments().get(passed.index())
              instanceof Argument.Memory(MemorySegment buffer, _)) {
        if (buffer.address() >= end && buffer.address() != 0) {
          shift = Inputs.SHARED_ZONES + address - (buffer.address() & -ObjectTable.ALIGNMENT);
        }
        end = Math.max(end, buffer.address() + buffer.byteSize());
        boolean alone =
            Arrays.stream(shared).filter(s -> s.asOverlappingSlice(buffer).isPresent()).count()
                == 1;
        address =
            alone && buffer.address() % ObjectTable.ALIGNMENT == 0
                ? address
                : buffer.address() + shift;
      }
      binding.inputs()[kernel.inputs().index(Property.ADDRESS, object)] = address;
    }
  }

  /**
   * The object in whose zone an address lies, or 0. Of overlapping buffers that hold the address,
   * it is the one that reaches furthest.
   */
  static int objectAt(long address, Inputs layout, long[] inputs) {
    if (zone(address) >= 0 && zone(address) < layout.objects()) {
      return (int) zone(address);
    }
    int found = 0;
    long foundRoom = Long.MIN_VALUE;
    for (int object = 1; object < layout.objects(); object++) {
      long start = inputs[layout.index(Property.ADDRESS, object)];
      long bytes = inputs[layout.index(Property.BYTES, object)];
      long room = address < start ? address - start : start + bytes - address;
      if (start != 0 && zone(start) == zone(address) && room > foundRoom) {
        found = object;
        foundRoom = room;
      }
    }
    return found;
  }
}
