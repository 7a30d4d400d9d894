package dev.clove.stencil.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Scalar;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class DependencesTest {
  @Test
  void cellsAreRewrittenOnlyWhereNoOtherWorkItemWrites() {
    var store = new Store(0, "u", new Layout(Scalar.FLOAT, List.of(8L, 16L), 64), Store.Role.GRID);
    BiFunction<Integer, Integer, Box> rows =
        (first, start) ->
            new Box(List.of(new Progression(first, 2, 3), new Progression(start, 1, 16)));
    assertThat(Dependences.mayRewrite(store, List.of(rows.apply(1, 1), rows.apply(2, 1)))).isTrue();
    assertThat(Dependences.mayRewrite(store, List.of(rows.apply(1, 1), rows.apply(3, 1))))
        .as("the same rows")
        .isFalse();
    assertThat(Dependences.mayRewrite(store, List.of(rows.apply(1, 2), rows.apply(2, 1))))
        .as("a row runs into the next")
        .isFalse();
  }

  @Test
  void theDiophantineSolverAgreesWithTryingEveryPair() {
    var random = new Random(1);
    var store = new Store(0, "u", Layout.row(Scalar.FLOAT, 1000), Store.Role.GRID);
    Set<Dependences.Meeting> seen = new HashSet<>();
    for (int trial = 0; trial < 50_000; trial++) {
      var written =
          new Progression(random.nextInt(12), 1 + random.nextInt(6), 1 + random.nextInt(8));
      var reading =
          new Progression(random.nextInt(12), 1 + random.nextInt(6), 1 + random.nextInt(8));
      var subscript =
          new Subscript(0, random.nextInt(9) - 4, random.nextInt(40) - 10, 1 + random.nextInt(4));
      var expected = Dependences.Meeting.NEVER;
      for (long n = 0; n < written.count(); n++) {
        for (long m = 0; m < reading.count(); m++) {
          if (written.start() + n * written.step()
              == subscript.at(reading.start() + m * reading.step())) {
            expected =
                n == m && expected != Dependences.Meeting.ACROSS_POINTS
                    ? Dependences.Meeting.SAME_COUNTERS
                    : Dependences.Meeting.ACROSS_POINTS;
          }
        }
      }
      seen.add(expected);
      assertThat(
              Dependences.meet(
                  store,
                  new Box(List.of(written)),
                  new Value.Load(store, List.of(subscript)),
                  new Box(List.of(reading))))
          .as("%s against %s for %s", written, subscript, reading)
          .isEqualTo(expected);
    }
    assertThat(seen).hasSize(3);
  }
}
