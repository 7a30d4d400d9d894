package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A buffer or an image. Its bytes are in the process's memory, where kernels work on them. */
abstract sealed class ClMemory extends Counted permits ClBuffer, ClImage {
  private static final long MAP_WRITES = Cl.MAP_WRITE | Cl.MAP_WRITE_INVALIDATE_REGION;

  final long flags;
  final long bytes;
  final long address;
  final @Nullable ClBuffer parent;
  private final ClContext context;
  private final ClDevice.Block block;
  private final ArrayDeque<Callback> destructors = new ArrayDeque<>(0);
  private final List<Mapping> mappings = new ArrayList<>(0);

  /** A part that the host may touch. If the host sees the object itself, the boxes are the same. */
  private record Mapping(Box object, Box host, Box.Extent extent, boolean writes) {}

  ClMemory(
      ClContext context, @Nullable ClBuffer parent, long flags, ClDevice.Block block, long bytes) {
    super(context.platform, parent == null ? context : parent, Cl.INVALID_MEM_OBJECT);
    this.context = context;
    this.parent = parent;
    this.flags = flags;
    this.block = block;
    this.address = block.address();
    this.bytes = bytes;
  }

  /** Its {@code cl_mem_object_type}. */
  abstract int type();

  /** Where its first byte is in the host's memory, if it was made to use that. */
  abstract long hostPointer();

  /** Closes what stands for it in {@code core}. */
  abstract void closeView();

  @Override
  final ClContext context() {
    return context;
  }

  final boolean has(long flag) {
    return (flags & flag) != 0;
  }

  final synchronized void addDestructor(Callback callback) {
    require(callback.isPresent(), Cl.INVALID_VALUE);
    destructors.addFirst(callback);
  }

  @Override
  final void destroy() {
    closeView();
    List<Callback> due;
    synchronized (this) {
      due = List.copyOf(destructors);
    }
    due.forEach(callback -> callback.tell(handle()));
    block.free().run();
  }

  final void allow(Transfer transfer) {
    long forbidding = transfer == Transfer.READ ? Cl.MEM_HOST_WRITE_ONLY : Cl.MEM_HOST_READ_ONLY;
    require(!has(forbidding | Cl.MEM_HOST_NO_ACCESS), Cl.INVALID_OPERATION);
  }

  /** Queues the mapping of a part, and gives the host's pointer to it. */
  final long map(
      Call call,
      ClQueue queue,
      boolean blocking,
      long mapFlags,
      Box object,
      Box host,
      Box.Extent extent) {
    boolean discards = mapFlags == Cl.MAP_WRITE_INVALIDATE_REGION;
    require(discards || (mapFlags & ~(Cl.MAP_READ | Cl.MAP_WRITE)) == 0, Cl.INVALID_VALUE);
    if ((mapFlags & Cl.MAP_READ) != 0) {
      allow(Transfer.READ);
    }
    if ((mapFlags & MAP_WRITES) != 0) {
      allow(Transfer.WRITE);
    }
    int type = this instanceof ClBuffer ? Cl.COMMAND_MAP_BUFFER : Cl.COMMAND_MAP_IMAGE;
    queue.enqueue(
        call,
        new Command(type, List.of(this), discards ? () -> {} : () -> object.copyTo(host, extent)),
        blocking);
    remember(new Mapping(object, host, extent, mapFlags != Cl.MAP_READ));
    return host.address();
  }

  private synchronized void remember(Mapping mapping) {
    mappings.add(mapping);
  }

  private synchronized Mapping forget(long pointer) {
    for (int index = 0; index < mappings.size(); index++) {
      if (mappings.get(index).host().address() == pointer) {
        return mappings.remove(index);
      }
    }
    throw new Refusal(Cl.INVALID_VALUE);
  }

  static void unmap(Call call) {
    ClQueue queue = call.queue();
    ClMemory memory = call.memory();
    Mapping mapping = memory.forget(call.word());
    Runnable work =
        mapping.writes()
            ? () -> mapping.host().copyTo(mapping.object(), mapping.extent())
            : () -> {};
    try {
      queue.enqueue(call, new Command(Cl.COMMAND_UNMAP_MEM_OBJECT, List.of(memory), work), false);
    } catch (Refusal refusal) {
      memory.remember(mapping);
      throw refusal;
    }
  }

  /** The host and the device share their memory, so nothing moves. */
  static void migrate(Call call) {
    ClQueue queue = call.queue();
    var objects = new ArrayList<ClMemory>();
    for (long handle : call.handles(Cl.INVALID_VALUE)) {
      objects.add(call.platform.handles.find(handle, ClMemory.class, Cl.INVALID_MEM_OBJECT));
    }
    long known = Cl.MIGRATE_MEM_OBJECT_HOST | Cl.MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
    require((call.word() & ~known) == 0 && !objects.isEmpty(), Cl.INVALID_VALUE);
    queue.enqueue(call, new Command(Cl.COMMAND_MIGRATE_MEM_OBJECTS, objects, () -> {}), false);
  }

  final synchronized byte[] info(int name) {
    return switch (name) {
      case Cl.MEM_TYPE -> Answer.integer(type());
      case Cl.MEM_FLAGS -> Answer.words(flags);
      case Cl.MEM_SIZE -> Answer.words(bytes);
      case Cl.MEM_HOST_PTR -> Answer.words(has(Cl.MEM_USE_HOST_PTR) ? hostPointer() : 0);
      case Cl.MEM_MAP_COUNT -> Answer.integer(mappings.size());
      case Cl.MEM_REFERENCE_COUNT -> referenceCount();
      case Cl.MEM_CONTEXT -> Answer.words(context.handle());
      case Cl.MEM_ASSOCIATED_MEMOBJECT -> Answer.words(parent == null ? 0 : parent.handle());
      case Cl.MEM_OFFSET -> Answer.words(parent == null ? 0 : address - parent.address);
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }
}
