import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Scalar;
import dev.clove.formats.HeatMap;
import dev.clove.formats.HostArray;
import dev.clove.formats.Pictures;
import dev.clove.stencil.Domain;
import dev.clove.stencil.Expr;
import dev.clove.stencil.Field;
import dev.clove.stencil.Grid;
import dev.clove.stencil.Stencil;
import dev.clove.stencil.multigrid.Convergence;
import dev.clove.stencil.multigrid.Multigrid;
import dev.clove.stencil.multigrid.Problem;

/**
 * The steady temperature of a plate with a disc that conducts ten times as well, drawn in
 * conduction.png. Heat enters on the left, the right is held at 0, and top and bottom are
 * insulated. See docs/multigrid.md for how to run it.
 */
void main() throws IOException {
  Problem plate =
      Problem.of(128, 256).withLengths(1, 2).withNeumann(0).withNeumann(1, Problem.End.LOW, 1);
  try (var device = Device.open(DeviceChoice.standard().needingDoubles());
      var temperature = Grid.zeros(device, Scalar.DOUBLE, plate.shape());
      var sources = Grid.zeros(device, Scalar.DOUBLE, plate.shape());
      var conductivity = Grid.zeros(device, Scalar.DOUBLE, plate.shape())) {
    Expr distance =
        Expr.call("hypot", plate.coordinate(0).minus(0.4), plate.coordinate(1).minus(0.8));
    Expr disc = Expr.where(distance.lessThan(Expr.of(0.3)), Expr.of(10), Expr.of(1));
    try (var fill =
        Stencil.of(new Field("b").assign(Domain.all(), disc)).compile(Map.of("b", conductivity))) {
      fill.step();
    }
    try (var solver = Multigrid.of(plate.withDiffusion(conductivity), temperature, sources)) {
      Convergence convergence = solver.solve();
      IO.println(convergence);
      if (!convergence.converged()) {
        System.exit(1);
      }
    }
    HostArray values = temperature.read();
    HeatMap map = HeatMap.fitting(values);
    System.out.printf(Locale.ROOT, "temperatures from %.3f to %.3f%n", map.low(), map.high());
    Pictures.write(Path.of("conduction.png"), map.render(values));
  }
}
