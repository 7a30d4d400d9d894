package dev.clove.stencil;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.plan.Planner;
import dev.clove.stencil.plan.Task;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the dependence analysis allows. The random stencils show that it allows no more. */
class FusionTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      u[i=1:-1] = 2 * u[i]                                @ 1 @ false
      u[i=1:-1] = u[i-1]                                  @ 2 @ true
      u[i=1:-1:2] = u[i-1] + u[i+1]                       @ 1 @ false
      u[i=1:-1:3] = u[i-1] + u[i+1]                       @ 1 @ false
      u[i=2:-1:2] = u[i-2]                                @ 2 @ true
      u[i=:50] = u[i+50]                                  @ 1 @ false
      u[i=:51] = u[i+49]                                  @ 2 @ true
      u[i=1:40:2] = u[2*i]                                @ 1 @ false
      u[0] = u[-2]; u[-1] = u[1]                          @ 1 @ false
      u[i=1:-1:2] = u[i-1]; u[i=2:-1:2] = u[i+1]          @ 2 @ false
      v[i=1:-1] = u[i-1]; w[i=1:-1] = v[i] + u[i+1]       @ 1 @ false
      v[i=1:-1] = u[i]; w[i=1:-1] = v[i+1]                @ 2 @ false
      v[i=1:-1] = u[i+1]; u[i=1:-1] = w[i]                @ 2 @ false
      v[i=1:-1] = u[i]; u[i=1:-1] = w[i]                  @ 1 @ false
      v[i=1:] = u[i]; v[i=:-1] = w[i]                     @ 2 @ false
      v[i=1::2] = u[i]; v[i=::2] = w[i]                   @ 1 @ false
      """)
  void decidesLaunchesAndTemporaries(String text, int steps, boolean temporary) {
    try (Device device = Device.open("cpu")) {
      Map<String, Grid> grids =
          Stream.of("u", "v", "w")
              .collect(Collectors.toMap(name -> name, _ -> Grid.zeros(device, Scalar.FLOAT, 100)));
      Bindings bindings = Bindings.of(Stencil.parse(text), grids);
      List<Task> tasks = Planner.plan(bindings.stencil().step(), List.of(), bindings.stores());
      assertThat(tasks).hasSize(steps);
      assertThat(
              bindings.stores().all().stream()
                  .anyMatch(store -> store.role() == Store.Role.SCRATCH))
          .isEqualTo(temporary);
    }
  }
}
