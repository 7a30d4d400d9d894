package dev.clove.spark.internal.sweep;

import dev.clove.fdfd.Settings;
import dev.clove.fdfd.Solver;
import dev.clove.fdfd.scene.Scene;
import dev.clove.fdfd.sweep.Simulation;
import dev.clove.spark.internal.TaskDevice;
import java.io.IOException;
import java.lang.ref.SoftReference;

/** A task's solver. Between tasks it keeps its kernels, and the last scene's averaged materials. */
public final class Solving {
  private final Solver solver;
  private SoftReference<Simulation> latest = new SoftReference<>(null);

  /** What a task does with it. The listener ends a solve whose task was killed. */
  public interface Work<R> {
    R apply(Solving solving, Settings.Listener listener) throws IOException;
  }

  private Solving(Solver solver) {
    this.solver = solver;
  }

  public static <R> R inTask(Work<R> work) throws IOException {
    TaskDevice task = TaskDevice.alone();
    Solver solver = task.kept(Solver.class, "sweep", Solver::on);
    Solving solving = task.kept(Solving.class, "sweep", _ -> new Solving(solver));
    R result =
        work.apply(
            solving,
            (_, _) -> {
              task.checkAlive();
              return true;
            });
    solver.trim();
    return result;
  }

  public Solver solver() {
    return solver;
  }

  public Simulation simulation(Scene scene) {
    Simulation simulation = latest.get();
    if (simulation == null || !simulation.scene().equals(scene)) {
      simulation = Simulation.of(scene);
      latest = new SoftReference<>(simulation);
    }
    return simulation;
  }
}
