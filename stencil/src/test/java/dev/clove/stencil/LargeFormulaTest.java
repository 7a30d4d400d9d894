package dev.clove.stencil;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.stencil.divide.Conductor;
import dev.clove.stencil.divide.Division;
import dev.clove.stencil.divide.Worker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Formulas at the limits work from a small stack, and those beyond them are refused. */
class LargeFormulaTest {
  private static final Device DEVICE = Device.open("cpu");

  @AfterAll
  static void close() {
    DEVICE.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      ''         @ t @ ' + 3 - 1' @ 2047 @ 4095
      ''         @ 2 @ ' * 1'     @ 4095 @ 2
      ''         @ 2 @ ' / 1'     @ 64   @ 2
      ''         @ 0 @ ' or 1'    @ 1000 @ 1
      max(       @ 0 @ ', 7)'     @ 64   @ 7
      (          @ 3 @ )          @ 64   @ 3
      -          @ 3 @ ''         @ 64   @ 3
      abs(       @ 3 @ )          @ 64   @ 3
      1 + 1 * (  @ 0 @ )          @ 32   @ 32
      '0 ? 1 : ' @ 5 @ ''         @ 64   @ 5
      """)
  void theLargestAreSentPrintedDividedAndRun(
      String before, String middle, String after, int count, float expected) throws Exception {
    String formula = before.repeat(count) + middle + after.repeat(count);
    float[] cells =
        onSmallStack(
            () -> {
              Stencil parsed = Stencil.parse("boundary v = dirichlet(" + formula + ")");
              Stencil stencil = Stencil.parse(sent(parsed, Stencil.class).toString());
              var shape = new Division.Shape("v", Scalar.FLOAT, new long[] {2});
              Division division =
                  sent(new Division(stencil, List.of(shape), Set.of(), 2), Division.class);
              var worker = new Worker(division, DEVICE, DEVICE::compile);
              assertThat(new Conductor(division, Map.of(), 0, () -> worker).outputs())
                  .contains("v");
              try (Grid v = Grid.zeros(DEVICE, Scalar.FLOAT, 2);
                  CompiledStencil first = stencil.compile(Map.of("v", v));
                  CompiledStencil second = parsed.compile(Map.of("v", v))) {
                first.step();
                second.step();
                return v.read().toFloatArray();
              }
            });
    assertThat(cells).containsExactly(expected, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      (                          @ )        @ 65
      -                          @ ''       @ 65
      ''                         @ ' / 2'   @ 65
      ''                         @ ' + 1'   @ 4096
      ''                         @ ' / 2'   @ 4000
      ''                         @ ' ** 2'  @ 4000
      u[                         @ ]        @ 4000
      1 or 1 and 1 < 1 + 1 * sin( @ )       @ 4000
      """)
  void largerTextIsRefused(String before, String after, int count) {
    String text = "v = " + before.repeat(count) + "1" + after.repeat(count);
    assertThatThrownBy(() -> onSmallStack(() -> Stencil.parse(text)))
        .cause()
        .isInstanceOf(StencilException.class)
        .hasMessageContaining("too long or too deeply nested");
  }

  @Test
  void javaHasTheSameLimits() {
    Expr one = Expr.of(1);
    Expr longest = Stream.generate(() -> one).limit(4096).reduce(Expr::minus).orElseThrow();
    Expr deepest = Stream.iterate(one, Expr::negated).skip(64).findFirst().orElseThrow();
    for (Expr largest : List.of(longest, deepest)) {
      assertThatThrownBy(() -> largest.plus(1))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("too long or too deeply nested");
    }
  }

  @Test
  void anExtremumTakesHundredsOfValues() {
    Expr[] values =
        Stream.iterate(0, i -> i + 1)
            .limit(400)
            .map(i -> Expr.of(i * 7 % 400))
            .toArray(Expr[]::new);
    try (Grid v = Grid.zeros(DEVICE, Scalar.FLOAT, 1);
        var compiled =
            Stencil.of(new Field("v").assign(Domain.all(), Expr.call("max", values)))
                .compile(Map.of("v", v))) {
      compiled.step();
      assertThat(v.read().toFloatArray()).containsExactly(399);
    }
  }

  private static <T> T onSmallStack(Callable<T> work)
      throws InterruptedException, ExecutionException {
    var task = new FutureTask<>(work);
    Thread.ofPlatform().stackSize(256 << 10).start(task);
    return task.get();
  }

  private static <T> T sent(T value, Class<T> type) throws IOException, ClassNotFoundException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      return type.cast(in.readObject());
    }
  }
}
