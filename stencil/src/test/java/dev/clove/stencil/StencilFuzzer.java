package dev.clove.stencil;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clove.Device;
import dev.clove.Scalar;
import dev.clove.stencil.generate.Generated;
import dev.clove.stencil.generate.Target;
import dev.clove.stencil.model.Line;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Jazzer's target for stencil text: parsing, printing, binding to grids and writing kernels. */
public final class StencilFuzzer {
  /** A name that starts with one of these is a grid. */
  private static final String GRIDS = "uvwfod";

  private static final String SCALARS = "chr";

  private static final Device DEVICE = Device.open("cpu");
  private static final Map<String, Grid> POOL = new HashMap<>();

  private StencilFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try {
      Stencil stencil = Stencil.parse(new String(input, UTF_8));
      if (stencil.toString().isBlank()) {
        throw new AssertionError("the stencil prints as nothing");
      }
      Map<String, Object> values = values(stencil);
      if (stencil.names().stream().anyMatch(name -> values.get(name) instanceof Grid)) {
        Bindings bound = Bindings.of(stencil, values);
        Target target = Target.of(DEVICE.info());
        Generated.of(
            bound.stencil(),
            bound.stores(),
            target,
            sweep -> Schedule.standard().choose(sweep, bound, target));
      }
    } catch (StencilException _) {
      // The clean error.
    }
  }

  private static Map<String, Object> values(Stencil stencil) {
    int rank = 1;
    for (Line line : stencil.script.lines()) {
      if (line instanceof Line.Assign assign) {
        rank = Math.max(rank, assign.region().indices().size());
      }
    }
    Map<String, Object> values = new HashMap<>();
    for (String name : stencil.names()) {
      char initial = name.charAt(0);
      if (GRIDS.indexOf(initial) >= 0) {
        values.put(name, grid(initial, rank));
      } else if (SCALARS.indexOf(initial) >= 0) {
        values.put(name, 0.5);
      }
    }
    return values;
  }

  private static Grid grid(char initial, int rank) {
    long[] shape = new long[rank];
    Arrays.fill(shape, initial == 'f' ? 18 : 10);
    return POOL.computeIfAbsent(
        initial + " " + rank,
        _ -> Grid.zeros(DEVICE, initial == 'd' ? Scalar.DOUBLE : Scalar.FLOAT, shape));
  }
}
