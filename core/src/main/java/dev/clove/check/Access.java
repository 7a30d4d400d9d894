package dev.clove.check;

import org.jspecify.annotations.Nullable;

/**
 * A work-item's load, store or atomic operation, before it is made.
 *
 * @param size of one component, in bytes
 * @param registers that the components come from or go to
 * @param used a bit for each component whose value may matter
 */
record Access(
    WorkItem item,
    int site,
    Mode mode,
    MemoryObject object,
    long offset,
    int size,
    int[] registers,
    int alignment,
    int used) {

  /** What an access does. */
  enum Mode {
    READ("reads"),
    WRITE("writes"),
    ATOMIC("atomically updates");

    final String verb;

    Mode(String verb) {
      this.verb = verb;
    }
  }

  /** Tells the checkers of an access through the pointer in a register. Null means: skip it. */
  static @Nullable Access begin(
      WorkItem item,
      Step step,
      Mode mode,
      int pointer,
      int size,
      int[] registers,
      int alignment,
      int used) {
    long word = item.registers[pointer];
    int number = Pointers.object(word);
    MemoryObject object = item.memory.object(number);
    var access =
        new Access(
            item,
            item.site(step),
            mode,
            object,
            Pointers.offset(word),
            size,
            registers,
            alignment,
            used);
    boolean isKnown = item.registers[pointer + 1] == 0;
    if (!isKnown && object.ofLibrary) {
      item.taint = item.origin(pointer);
    } else if (!isKnown) {
      item.use(step, pointer, Checker.Use.ADDRESS);
    }
    boolean allowed = access.isInside() && (mode == Mode.READ || !object.readOnly);
    if (allowed) {
      for (Checker checker : item.group.checkers) {
        checker.access(access);
      }
    } else if (isKnown && number != GlobalMemory.REPORTED) {
      for (Checker checker : item.group.checkers) {
        checker.refused(access);
      }
    }
    return allowed ? access : null;
  }

  int bytes() {
    return size * registers.length;
  }

  boolean isInside() {
    return object.holds(offset, bytes()) && !item.ended[object.number];
  }

  /** Whether a store changes a component that lies between these offsets in the object. */
  boolean changes(long from, long to) {
    Storage storage = item.storage(object);
    for (int i = 0; i < registers.length; i++) {
      long at = offset + (long) i * size;
      if (at < to && at + size > from) {
        long old =
            storage == null
                ? MemoryObject.read(object.segment, at, size)
                : storage.read(object, at, size);
        if (old != item.registers[registers[i]]) {
          return true;
        }
      }
    }
    return false;
  }

  /** Moves memory into the registers. */
  void load() {
    Storage storage = item.storage(object);
    for (int i = 0; i < registers.length; i++) {
      long at = offset + (long) i * size;
      if (storage == null) {
        item.set(registers[i], MemoryObject.read(object.segment, at, size));
      } else {
        storage.load(object, at, size, item, registers[i]);
      }
    }
  }

  /** Moves registers into memory. Global memory counts as initialised whatever it is given. */
  void store(Step step, int[] values) {
    Storage storage = item.storage(object);
    boolean reported = false;
    for (int i = 0; i < values.length; i++) {
      long at = offset + (long) i * size;
      if (storage == null) {
        reported = reported || item.use(step, values[i], Checker.Use.GLOBAL_MEMORY);
        object.write(at, size, item.registers[values[i]]);
      } else {
        storage.store(object, at, size, item, values[i]);
      }
    }
  }
}
