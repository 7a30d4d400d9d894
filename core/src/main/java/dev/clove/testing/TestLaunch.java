package dev.clove.testing;

import dev.clove.Buffer;
import dev.clove.CommandQueue;
import dev.clove.DataType;
import dev.clove.Image;
import dev.clove.Kernel;
import dev.clove.Local;
import dev.clove.Parameter;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One launch of a test's kernel, and the queue and memory that it needs. */
final class TestLaunch implements AutoCloseable {
  private final Kernel kernel;
  private final TestCase test;
  private final Deadline deadline;
  private final List<Runnable> releases = new ArrayList<>();

  TestLaunch(Kernel kernel, TestCase test, Deadline deadline) {
    this.kernel = kernel;
    this.test = test;
    this.deadline = deadline;
  }

  /** Runs the kernel, and describes each output that differs from what the test expects. */
  List<String> differences() {
    List<Parameter> parameters = kernel.parameters();
    Stream.concat(test.inputs().keySet().stream(), test.outputs().keySet().stream())
        .filter(index -> index >= parameters.size())
        .findFirst()
        .ifPresent(
            index -> {
              throw new IllegalArgumentException(kernel + " has no argument " + index);
            });
    @Nullable Object[] arguments = new Object[parameters.size()];
    for (int index = 0; index < arguments.length; index++) {
      arguments[index] = argument(index, parameters.get(index));
    }
    CommandQueue queue = kernel.device().newQueue();
    releases.add(queue::close);
    deadline.enforce(queue.launch(kernel, test.range(), arguments));
    queue.finish();

    List<String> differences = new ArrayList<>();
    test.outputs()
        .forEach(
            (index, expected) ->
                difference(expected, arguments[index])
                    .ifPresent(text -> differences.add(parameters.get(index).name() + text)));
    return differences;
  }

  private @Nullable Object argument(int index, Parameter parameter) {
    boolean given = test.inputs().containsKey(index);
    return switch (given ? test.inputs().get(index) : test.outputs().get(index)) {
      case null ->
          throw new IllegalArgumentException(
              "no arg_in or arg_out gives argument %s, '%s'".formatted(index, parameter.name()));
      case TestArgument.OfValue(Data data) -> data.encode();
      case TestArgument.OfSampler(var sampler) -> sampler;
      case TestArgument.OfNull(int bytes) ->
          parameter instanceof Parameter.OfPointer pointer
                  && pointer.space() == Parameter.Space.LOCAL
              ? Local.ofBytes(bytes)
              : null;
      case TestArgument.OfBuffer(Data data) -> {
        Buffer buffer = kernel.device().buffer(DataType.Opaque.VOID, content(data, given));
        releases.add(buffer::close);
        yield buffer;
      }
      case TestArgument.OfImage(Data data, var format, var shape) -> {
        Image image = kernel.device().image(format, shape, content(data, given));
        releases.add(image::close);
        yield image;
      }
    };
  }

  private static MemorySegment content(Data data, boolean given) {
    return given ? data.encode() : MemorySegment.ofArray(new byte[data.bytes()]);
  }

  private static Optional<String> difference(TestArgument expected, @Nullable Object memory) {
    if (expected instanceof TestArgument.OfBuffer(Data data) && memory instanceof Buffer buffer) {
      byte[] result = new byte[data.bytes()];
      buffer.read(MemorySegment.ofArray(result));
      return data.difference(result);
    }
    if (expected instanceof TestArgument.OfImage wanted && memory instanceof Image image) {
      byte[] result = new byte[wanted.data().bytes()];
      image.read(MemorySegment.ofArray(result));
      return wanted.data().difference(result);
    }
    throw new IllegalStateException("an output is a buffer or an image, not " + expected);
  }

  @Override
  public void close() {
    if (!deadline.isStuck()) {
      releases.forEach(Runnable::run);
    }
  }
}
