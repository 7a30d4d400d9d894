package dev.clove.fdfd;

import dev.clove.Buffer;
import dev.clove.BuildOption;
import dev.clove.CommandQueue;
import dev.clove.DataType;
import dev.clove.Device;
import dev.clove.Program;
import dev.clove.Scalar;
import dev.clove.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a solver keeps from one solve to the next: a queue, programs and buffers. */
final class Workspace implements AutoCloseable {
  private record Build(String file, List<BuildOption> options) {}

  private final Device device;
  private final Target target;
  private final CommandQueue queue;
  private final Map<Build, Program> programs = new HashMap<>();
  private final Map<String, Buffer> buffers = new HashMap<>();
  private Object shape = List.of();

  Workspace(Device device, Target target) {
    this.device = device;
    this.target = target;
    // A read finishes the default queue, so watching the residual there would stall the iteration.
    queue = device.newQueue();
  }

  Target target() {
    return target;
  }

  CommandQueue queue() {
    return queue;
  }

  Program program(String file, List<BuildOption> defines) {
    List<BuildOption> options = new ArrayList<>(defines);
    options.addAll(target.defines());
    options.addAll(Scalars.defines());
    return programs.computeIfAbsent(
        new Build(file, options),
        _ -> device.compile(Source.resource(Workspace.class, file), options));
  }

  /** Frees the buffers, unless they were made for an equal shape. */
  void reshape(Object next) {
    if (!shape.equals(next)) {
      free();
      shape = next;
    }
  }

  /** The buffer of this name, holding whatever the last solve left in it. */
  Buffer buffer(String name, DataType type, long length) {
    return buffers.computeIfAbsent(name, _ -> device.buffer(type, Math.max(1, length)));
  }

  Buffer doubles(String name, long length) {
    return buffer(name, Scalar.DOUBLE, length);
  }

  Buffer state() {
    return doubles("state", Scalars.LENGTH);
  }

  long bytes() {
    return buffers.values().stream().mapToLong(Buffer::bytes).sum();
  }

  void free() {
    buffers.values().forEach(Buffer::close);
    buffers.clear();
  }

  @Override
  public void close() {
    try (queue) {
      free();
    }
  }
}
