package dev.clove.fuzz;

import dev.clove.Buffer;
import dev.clove.BuildOption;
import dev.clove.DataType;
import dev.clove.Device;
import dev.clove.Kernel;
import dev.clove.Program;
import dev.clove.Source;
import dev.clove.TestDevices.Target;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs kernels on the scalar path and on another device, and compares what they write. */
final class Jury implements AutoCloseable {
  /** A disagreement or a failure. Those with the same {@code kind} may well have one cause. */
  record Finding(String kind, String detail) {}

  private static final BuildOption EXACT =
      BuildOption.parse("-w -cl-fp32-correctly-rounded-divide-sqrt");

  private final Target target;
  private final int launches;
  private final boolean wraps;
  private final Device other;
  private final Device scalar;

  /**
   * Each kernel runs {@code launches} times on the target, from the same data. If it {@code wraps}
   * the caller's memory there, {@code cpu} goes by segments and not by address.
   */
  Jury(Target target, int launches, boolean wraps) {
    this.wraps = wraps;
    this.target = target;
    this.launches = launches;
    other = target.open();
    scalar = Target.CPU_SCALAR.open();
  }

  /** The findings among specimens that share one program, since a driver is slow to build. */
  Map<Specimen, Finding> hear(List<Specimen> specimens) {
    var findings = new LinkedHashMap<Specimen, Finding>();
    Program reference;
    Program program;
    try {
      reference = compile(scalar, specimens);
      program = compile(other, specimens);
    } catch (RuntimeException | AssertionError failure) {
      if (specimens.size() == 1) {
        return Map.of(specimens.getFirst(), failed("the build", failure));
      }
      specimens.forEach(specimen -> findings.putAll(hear(List.of(specimen))));
      return findings;
    }
    for (Specimen specimen : specimens) {
      compare(specimen, reference, program).ifPresent(finding -> findings.put(specimen, finding));
    }
    return findings;
  }

  static Program compile(Device device, List<Specimen> specimens) {
    return device.compile(Source.of("random.cl", Specimen.program(specimens)), EXACT);
  }

  private Optional<Finding> compare(Specimen specimen, Program reference, Program program) {
    Target running = Target.CPU_SCALAR;
    try {
      Map<Argument, MemorySegment> expected = run(specimen, reference, false);
      running = target;
      Optional<String> difference = Optional.empty();
      for (int launch = 0; launch < launches && difference.isEmpty(); launch++) {
        difference = firstDifference(expected, run(specimen, program, wraps));
      }
      return difference.map(detail -> new Finding(target + " differs from CPU_SCALAR", detail));
    } catch (RuntimeException | AssertionError | LinkageError failure) {
      return Optional.of(failed(running.toString(), failure));
    }
  }

  /** What the kernel leaves in the buffers that it may write. */
  static Map<Argument, MemorySegment> run(Specimen specimen, Program program, boolean wraps) {
    Kernel kernel = program.kernel(Specimen.kernelName(specimen.seed()));
    var values = new ArrayList<Object>();
    var buffers = new LinkedHashMap<Argument, Buffer>();
    try {
      for (Argument argument : specimen.arguments()) {
        if (argument.space() != null) {
          buffers.put(argument, buffer(kernel.device(), argument, wraps));
        }
        values.add(argument.space() == null ? argument.content() : buffers.get(argument));
      }
      kernel.launch(specimen.range(), values.toArray());
      kernel.device().finish();
      var results = new LinkedHashMap<Argument, MemorySegment>();
      buffers.forEach(
          (argument, buffer) -> {
            if (argument.isResult()) {
              results.put(argument, MemorySegment.ofArray(new byte[(int) buffer.bytes()]));
              buffer.read(results.get(argument));
            }
          });
      return results;
    } finally {
      buffers.values().forEach(Buffer::close);
    }
  }

  private static Buffer buffer(Device device, Argument argument, boolean wraps) {
    MemorySegment content = argument.content();
    DataType type = argument.type().dataType();
    return wraps
        ? device.wrap(type, Arena.ofAuto().allocate(content.byteSize(), 128).copyFrom(content))
        : device.buffer(type, content);
  }

  private static Optional<String> firstDifference(
      Map<Argument, MemorySegment> expected, Map<Argument, MemorySegment> actual) {
    for (var entry : expected.entrySet()) {
      Argument buffer = entry.getKey();
      int width = buffer.type().paddedWidth();
      long first = entry.getValue().mismatch(actual.get(buffer));
      for (long i = first / buffer.type().scalar().bytes();
          first >= 0 && i < buffer.components();
          i++) {
        String wanted = buffer.component(entry.getValue(), i);
        String found = buffer.component(actual.get(buffer), i);
        if (i % width < buffer.type().width() && !wanted.equals(found)) {
          String component = width == 1 ? "" : ".s" + Long.toHexString(i % width);
          return Optional.of(
              "%s[%d]%s is %s, not %s"
                  .formatted(buffer.name(), i / width, component, found, wanted));
        }
      }
    }
    return Optional.empty();
  }

  private static Finding failed(String where, Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    var frames =
        List.of(cause.getStackTrace()).stream().limit(8).map(frame -> "\n  at " + frame).toList();
    String summary = cause.toString().lines().findFirst().orElseThrow().replaceAll("\\d+", "N");
    return new Finding(where + " fails with " + summary, cause + String.join("", frames));
  }

  @Override
  public void close() {
    other.close();
    scalar.close();
  }
}
