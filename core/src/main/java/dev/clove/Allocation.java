package dev.clove;

import dev.clove.backend.Binding.Region;
import dev.clove.backend.Command;
import dev.clove.backend.Memory;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The memory behind a buffer or an image and all its views. It remembers the last command of each
 * queue that uses it, so that reading, writing and freeing it can wait for them.
 */
final class Allocation {
  private final Device device;
  private final String noun;
  private final Memory memory;
  private final Gate gate;
  private final ReentrantLock closing = new ReentrantLock();
  private final Map<CommandQueue, Command> lastUses = new ConcurrentHashMap<>(2);

  Allocation(Device device, String noun, Memory memory) {
    this.device = device;
    this.noun = noun;
    this.memory = memory;
    this.gate = new Gate(noun);
  }

  Device device() {
    return device;
  }

  Memory memory() {
    return memory;
  }

  void checkOwner(Device user) {
    if (user != device) {
      throw new IllegalArgumentException(
          noun + " belongs to another device, opened as " + device.info().id());
    }
  }

  void checkOpen() {
    device.checkOpen();
    gate.check();
    if (!memory.isAlive()) {
      throw new IllegalStateException("the arena of the memory that " + noun + " wraps is closed");
    }
  }

  /** Keeps the memory from being freed until {@link #leave}. */
  void enter() {
    checkOpen();
    gate.enter();
  }

  void leave() {
    gate.leave();
  }

  void usedBy(CommandQueue queue, Command command) {
    if (lastUses.put(queue, command) == null) {
      lastUses.keySet().removeIf(CommandQueue::isShutDown);
    }
  }

  /** Waits for the default queue and the commands that use this memory, then copies it out. */
  void read(Region region, MemorySegment target) {
    if (target.isReadOnly()) {
      throw new IllegalArgumentException("cannot read " + noun + " into read-only memory");
    }
    enter();
    try {
      awaitUses();
      device.queue().drain();
      var queues = new ArrayList<>(lastUses.keySet());
      queues.addFirst(device.queue());
      CommandQueue.reportFailures(queues);
      memory.read(region.offset(), target);
    } finally {
      leave();
    }
  }

  void write(Region region, MemorySegment source) {
    enter();
    try {
      awaitUses();
      memory.write(region.offset(), source);
    } finally {
      leave();
    }
  }

  private void awaitUses() {
    lastUses.values().forEach(Command::await);
  }

  /** Frees the memory. A second caller returns only when the first has done so. */
  void close() {
    closing.lock();
    try {
      if (gate.close()) {
        awaitUses();
        memory.free();
        lastUses.clear();
        device.forget(this);
      }
    } finally {
      closing.unlock();
    }
  }
}
