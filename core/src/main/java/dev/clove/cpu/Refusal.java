package dev.clove.cpu;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Variable;
import dev.clove.cpu.lane.Site;
import dev.clove.cpu.prepare.MemoryObject;
import dev.clove.cpu.prepare.PreparedKernel;
import java.lang.foreign.MemorySegment;

/** An access that a check refused, at a byte offset in an object's memory. */
record Refusal(Variant variant, Site site, int object, MemorySegment memory, long offset) {
  /** Says in the source's terms what {@code cause} says in the JDK's. */
  Fault explain(RuntimeException cause) {
    String access = (site.writes() ? "writes " : "reads ") + variant.objects.name(object);
    String problem =
        switch (cause) {
          case IndexOutOfBoundsException _ when object == 0 -> access;
          case IndexOutOfBoundsException _ -> access + outside();
          case IllegalStateException _ -> access + ", whose memory was freed";
          default ->
              site.writes() && memory.isReadOnly()
                  ? access + ", which is read-only"
                  : access + " atomically at byte " + offset + ", which is not aligned";
        };
    return new Fault(variant.kernel.signature().name(), site.position(), problem);
  }

  /** A wide access fails as a whole, so this finds the first of its elements that lies outside. */
  private String outside() {
    PreparedKernel kernel = variant.kernel;
    long bytes = memory.byteSize();
    int stride = site.bytes();
    long place =
        offset < 0 || offset >= bytes ? offset : offset + (bytes - offset) / stride * stride;
    if (kernel.objects().get(object) instanceof MemoryObject.Declared(Variable variable)
        && variable.space() == Space.PRIVATE) {
      place = kernel.privateLayout().offset(object, place, variant.target.items(kernel));
      bytes = variable.bytes();
    }
    long element = variant.objects.elementBytes(object);
    long index = Math.floorDiv(place >= 0 && place < bytes ? bytes : place, element);
    String content = memory.address() == 0 ? "is null" : "has " + count(bytes / element);
    return " at index " + index + ", but it " + content;
  }

  private static String count(long elements) {
    return elements + (elements == 1 ? " element" : " elements");
  }
}
