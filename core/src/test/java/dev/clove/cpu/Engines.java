package dev.clove.cpu;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.Compiler;
import dev.clove.compiler.KernelCode;
import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.preprocess.Includes;
import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.jvm.Machine;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Runs kernels at every register size. The Vector API emulates those that the machine lacks. */
final class Engines {
  static final Machine AVX2 = new Machine(256, true, false);
  static final Machine AVX512 = new Machine(512, true, false);
  private static final List<Machine> MACHINES =
      List.of(Machine.SCALAR, new Machine(128, false, true), AVX2, AVX512);

  /** Memory that is not held is reached through its segment, as all is without native access. */
  private static final ScopedValue<Boolean> HELD = ScopedValue.newInstance();

  private Engines() {}

  static void onEach(String source, Consumer<CpuKernel> test) {
    MACHINES.forEach(machine -> on(machine, source, test));
    ScopedValue.where(HELD, false)
        .run(() -> List.of(Machine.SCALAR, AVX2).forEach(machine -> on(machine, source, test)));
  }

  static void on(Machine machine, String source, Consumer<CpuKernel> test) {
    try (CpuEngine engine = new CpuEngine(2, () -> machine, "the test asks for it", false)) {
      test.accept(engine.load(compile(source)));
    } catch (AssertionError e) {
      throw new AssertionError("on " + machine + (HELD.orElse(true) ? "" : ", by segments"), e);
    }
  }

  /** The first kernel of a source. */
  static KernelCode compile(String source) {
    return Compiler.compile("test.cl", source, BuildOptions.NONE, Includes.NONE)
        .kernels()
        .getFirst();
  }

  /** Checks a kernel whose first parameter is an int for each work-item. */
  static void check(String source, Grid grid, IntUnaryOperator expected, Object... rest) {
    int count = (int) grid.global().product();
    onEach(
        source,
        kernel -> {
          MemorySegment out = ints(count, _ -> 0);
          List<Object> arguments = new ArrayList<>(List.of(out));
          arguments.addAll(List.of(rest));
          run(kernel, grid, arguments.toArray());
          assertThat(out.toArray(JAVA_INT))
              .isEqualTo(IntStream.range(0, count).map(expected).toArray());
        });
  }

  /** Launches with ints and segments as arguments, and returns what was printed. */
  static String run(CpuKernel kernel, Grid grid, Object... arguments) {
    List<Argument> bound = new ArrayList<>();
    for (Object argument : arguments) {
      bound.add(
          switch (argument) {
            case Integer value -> new Argument.Bytes(MemorySegment.ofArray(new int[] {value}));
            case MemorySegment buffer -> new Argument.Memory(buffer, HELD.orElse(true));
            default -> (Argument) argument;
          });
    }
    StringBuilder printed = new StringBuilder();
    kernel.run(bound, grid, printed::append, new Cancellation());
    return printed.toString();
  }

  static MemorySegment ints(int count, IntUnaryOperator value) {
    return Arena.ofAuto().allocateFrom(JAVA_INT, IntStream.range(0, count).map(value).toArray());
  }

  static Grid line(long global) {
    return new Grid(1, new Triple(global, 1, 1), null, new Triple(0, 0, 0));
  }

  static Grid groups(long global, long local) {
    return new Grid(1, new Triple(global, 1, 1), new Triple(local, 1, 1), new Triple(0, 0, 0));
  }

  static Grid plane(long width, long height, long localWidth, long localHeight) {
    return new Grid(
        2,
        new Triple(width, height, 1),
        new Triple(localWidth, localHeight, 1),
        new Triple(0, 0, 0));
  }
}
