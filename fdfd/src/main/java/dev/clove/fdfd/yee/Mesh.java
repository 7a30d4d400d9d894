package dev.clove.fdfd.yee;

import dev.clove.fdfd.scene.Axis;
import dev.clove.fdfd.scene.Region;
import dev.clove.fdfd.scene.Scene;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The three rulers of a scene. */
public record Mesh(Ruler x, Ruler y, Ruler z) {
  static Mesh of(Scene scene) {
    List<Ruler> rulers =
        Stream.of(Axis.values())
            .map(scene.grid()::get)
            .map(extent -> extent == null ? Ruler.flat() : Ruler.of(extent))
            .toList();
    return new Mesh(rulers.get(0), rulers.get(1), rulers.get(2));
  }

  public Ruler ruler(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  /** The axes that are not flat. */
  public int[] axes() {
    return IntStream.range(0, 3).filter(axis -> !ruler(axis).isFlat()).toArray();
  }

  public long cells() {
    return (long) x.count() * y.count() * z.count();
  }

  public boolean hasMagneticWall() {
    return x.hasGap() || y.hasGap() || z.hasGap();
  }

  Cell lastCell() {
    return Cell.of(axis -> ruler(axis).count() - 1);
  }

  Cell wrap(Cell cell) {
    return new Cell(x.wrap(cell.i()), y.wrap(cell.j()), z.wrap(cell.k()));
  }

  int index(Cell cell) {
    return (x.wrap(cell.i()) * y.count() + y.wrap(cell.j())) * z.count() + z.wrap(cell.k());
  }

  long index(int component, Cell cell) {
    return component * cells() + index(cell);
  }

  /** Whether a component of H is held at zero. */
  boolean isMagneticWall(int component, Cell cell) {
    int u = (component + 1) % 3;
    int v = (component + 2) % 3;
    return ruler(u).isGap(cell.along(u)) || ruler(v).isGap(cell.along(v));
  }

  /** Whether the boundaries hold a component of E at zero. */
  boolean isElectricWall(int component, Cell cell) {
    int u = (component + 1) % 3;
    int v = (component + 2) % 3;
    return ruler(component).isGap(cell.along(component))
        || ruler(u).isElectricWall(cell.along(u))
        || ruler(v).isElectricWall(cell.along(v));
  }

  /** The nodes nearest to a region's corners, within the range. */
  Block block(Region region) {
    return new Block(
        Cell.of(
            axis ->
                ruler(axis).isFlat()
                    ? 0
                    : ruler(axis).nearest(region.along(Axis.values()[axis]).from())),
        Cell.of(
            axis ->
                ruler(axis).isFlat()
                    ? 1
                    : ruler(axis).nearest(region.along(Axis.values()[axis]).to())));
  }
}
