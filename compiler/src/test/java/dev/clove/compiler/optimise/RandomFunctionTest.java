package dev.clove.compiler.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Printer;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Verifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Random functions do the same before and after, and their values lie in their ranges. The system
 * properties {@code clove.optimise.seed} and {@code clove.optimise.count} choose other functions.
 */
class RandomFunctionTest {
  private static final long FIRST = Long.getLong("clove.optimise.seed", 0);
  private static final long COUNT = Long.getLong("clove.optimise.count", 200);
  private static final int RUNS = 4;
  private static final int STEPS = 6_000;

  @Test
  void optimisingKeepsBehaviourAndRangesHold() {
    long finished = LongStream.range(FIRST, FIRST + COUNT).map(RandomFunctionTest::checkSeed).sum();
    assertThat(finished).isGreaterThan(COUNT * RUNS / 2);
  }

  private static long checkSeed(long seed) {
    try {
      return check(new Random(seed * 0x9E37_79B9_7F4A_7C15L));
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
    }
  }

  /** Returns the number of runs that ended in time to be compared. */
  private static long check(Random random) {
    Function original = RandomFunction.generate(random);
    Verifier.verify(original);
    Function optimised = Optimiser.optimise(original);
    Function again = Optimiser.simplify(random.nextBoolean() ? optimised : original);
    for (Function result : List.of(optimised, again)) {
      Verifier.verify(result);
      assertThat(result.parameters()).isEqualTo(original.parameters());
      Statement.walk(
          result.body(),
          statement -> {
            if (statement instanceof Loop loop) {
              assertThat(Bodies.onlyBackJump(loop)).isNotNull();
            }
          });
    }
    optimised.forEachInstruction(step -> assertThat(step.op()).isNotInstanceOf(Op.Call.class));
    long finished = 0;
    for (int run = 0; run < RUNS; run++) {
      long input = random.nextLong();
      List<String> expected = behaviour(original, input, STEPS);
      for (Function result : List.of(optimised, again)) {
        List<String> actual = behaviour(result, input, expected == null ? STEPS : 20 * STEPS);
        if (expected != null && !expected.equals(actual)) {
          throw new AssertionError(
              "%s\n%s\n%s\n%s"
                  .formatted(expected, actual, Printer.print(original), Printer.print(result)));
        }
      }
      finished += expected == null ? 0 : 1;
    }
    return finished;
  }

  /** What the function prints and leaves in its buffers, or null if it takes too long. */
  private static List<String> behaviour(Function function, long input, int steps) {
    Random random = new Random(input);
    byte[] bytes = new byte[2 * RandomFunction.BUFFER_BYTES];
    random.nextBytes(bytes);
    Interpreter.Storage storage = new Interpreter.Storage(bytes);
    List<Object> arguments = new ArrayList<>();
    arguments.add(new Interpreter.Pointer(storage, 0));
    arguments.add(
        new Interpreter.Pointer(
            storage, List.of(0, 4, RandomFunction.BUFFER_BYTES).get(random.nextInt(3))));
    for (Parameter parameter : function.parameters().subList(2, function.parameters().size())) {
      long[] components = new long[parameter.type().width()];
      Arrays.setAll(components, _ -> RandomValues.bits(random, parameter.type().kind()));
      arguments.add(components);
    }
    Ranges ranges = new Ranges(function);
    Interpreter interpreter =
        new Interpreter(
            RandomValues.bits(random, Kind.I32) & Integer.MAX_VALUE,
            steps,
            (value, components) -> check(function, value, ranges.of(value), components));
    try {
      interpreter.call(function, arguments);
    } catch (Interpreter.Exhausted e) {
      return null;
    }
    interpreter.trace.add(Arrays.toString(bytes));
    return interpreter.trace;
  }

  private static void check(Function function, Value value, Facts facts, long[] components) {
    for (long actual : components) {
      if (actual < facts.min()
          || actual > facts.max()
          || Long.numberOfTrailingZeros(actual) < facts.lowZeros()) {
        throw new AssertionError(
            "%s is %d, against %s in\n%s".formatted(value, actual, facts, Printer.print(function)));
      }
    }
  }
}
