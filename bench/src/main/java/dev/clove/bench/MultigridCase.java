package dev.clove.bench;

import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.stencil.CompiledStencil;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Stencil;
import dev.clove.stencil.multigrid.Cycles;
import dev.clove.stencil.multigrid.Multigrid;
import dev.clove.stencil.multigrid.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * One cycle of full multigrid on the unit cube, in doubles, with the solution sin πx sin πy sin πz.
 *
 * @param varying whether a = b = 1 + x, rather than a = 0 and b = 1
 */
record MultigridCase(String name, boolean varying) implements Benchmark {
  static final List<MultigridCase> ALL =
      List.of(
          new MultigridCase("multigrid poisson", false),
          new MultigridCase("multigrid helmholtz", true));

  private static final String POISSON =
      "f[i=:, j=:, k=:] = 3*pi*pi * sin(w*i) * sin(w*j) * sin(w*k)";
  private static final String HELMHOLTZ =
      """
      u[i=:, j=:, k=:] = 1 + w*i/pi
      f[i=:, j=:, k=:] = (u[i,j,k] * (1 + 3*pi*pi) * sin(w*i) - pi*cos(w*i)) * sin(w*j) * sin(w*k)
      """;
  private static final String ERROR =
      "e[i=:, j=:, k=:] = max(abs(u[i,j,k] - sin(w*i) * sin(w*j) * sin(w*k)))";

  SolveRate run(Device device, int side, Stencils suite) {
    Problem box = Problem.of(side, side, side);
    try (Grid u = Grid.zeros(device, Scalar.DOUBLE, box.shape());
        Grid f = Grid.zeros(device, Scalar.DOUBLE, box.shape())) {
      Map<String, Object> bindings = Map.of("u", u, "f", f, "w", Math.PI / side);
      try (CompiledStencil fill = Stencil.parse(varying ? HELMHOLTZ : POISSON).compile(bindings);
          CompiledStencil error = Stencil.parse(ERROR).compile(bindings)) {
        fill.step();
        // A solver copies its coefficients, so u can bring them.
        Problem problem = varying ? box.withReaction(u).withDiffusion(u) : box;
        try (Multigrid solver = Multigrid.of(problem, u, f, suite.schedule())) {
          u.fill(0);
          Cycles once = Cycles.full().withMaxCycles(1);
          Duration time =
              Stopwatch.best(() -> solver.solve(once), device, suite.patience().multipliedBy(2));
          error.step();
          double unit = Math.pow(Math.PI / side, 2) / 12;
          return new SolveRate(name, time, Math.powExact(side - 1L, 3), error.result("e") / unit);
        }
      }
    }
  }
}
