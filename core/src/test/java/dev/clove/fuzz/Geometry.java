package dev.clove.fuzz;

import dev.clove.Range;
import java.util.ArrayList;
import java.util.List;

/**
 * The range of a launch, and the ids that a kernel derives from it.
 *
 * @param seesGroups whether the kernel may ask about its work-group
 */
record Geometry(Range range, boolean seesGroups) {
  static Geometry random(Dice dice) {
    int dimensions = dice.among(1, 1, 1, 2, 2, 3);
    long[] global = new long[dimensions];
    long[] local = new long[dimensions];
    long[] offset = new long[dimensions];
    int longest = dice.oneIn(4) ? dice.below(dimensions) : 0;
    boolean offsets = dice.oneIn(3);
    for (int d = 0; d < dimensions; d++) {
      if (dimensions == 1) {
        local[d] = dice.among(1, 3, 7, 8, 12, 16, 17, 32, 33, 48, 64, 64);
        global[d] = local[d] * (local[d] < 16 ? dice.between(5, 11) : dice.between(1, 3));
      } else {
        local[d] = d == longest ? dice.among(2, 4, 5, 8, 16, 19) : dice.between(1, 5 - dimensions);
        global[d] =
            local[d] * (d == longest && local[d] < 16 ? dice.between(2, 4) : dice.between(1, 2));
      }
      if (offsets) {
        offset[d] =
            dice.oneIn(6)
                ? (1L << dice.between(30, 32)) - dice.below(20)
                : dice.among(0, 1, 5, 16, 1000);
      }
    }
    boolean seesGroups = dice.oneIn(2);
    Range range = Range.of(global).withOffset(offset);
    return new Geometry(seesGroups || dice.oneIn(2) ? range.withLocal(local) : range, seesGroups);
  }

  int items() {
    return (int) (range.global(0) * range.global(1) * range.global(2));
  }

  int groupSize() {
    return (int) (local(0) * local(1) * local(2));
  }

  private long local(int dimension) {
    return range.local(dimension).orElseThrow();
  }

  /** The calls of work-item functions. */
  List<Bounded> queries() {
    var queries = new ArrayList<Bounded>();
    for (int d = 0; d < range.dimensions(); d++) {
      long size = range.global(d);
      queries.add(query("global_id", d, range.offset(d), range.offset(d) + size - 1, false));
      queries.add(query("global_size", d, size, size, true));
      if (seesGroups) {
        queries.add(query("local_id", d, 0, local(d) - 1, false));
        queries.add(query("group_id", d, 0, size / local(d) - 1, true));
        queries.add(query("local_size", d, local(d), local(d), true));
      }
    }
    return queries;
  }

  private static Bounded query(String what, int dimension, long min, long max, boolean uniform) {
    return Bounded.of(Type.ULONG, min, max, uniform, "get_" + what + "(" + dimension + ")");
  }

  /**
   * Declares {@code item}, which numbers the work-items of the launch, and {@code member}, which
   * numbers those of a group.
   */
  List<Code> declarations(Dice dice, Scope scope) {
    Type type = dice.pick(List.of(Type.INT, Type.INT, Type.UINT, Type.ULONG));
    var declarations = new ArrayList<Code>();
    boolean columnMajor = dice.oneIn(4);
    String item = "";
    String member = "";
    for (int i = 0; i < range.dimensions(); i++) {
      int d = columnMajor ? i : range.dimensions() - 1 - i;
      String name = "xyz".substring(d, d + 1);
      String offset = range.offset(d) == 0 ? "" : " - get_global_offset(" + d + ")";
      declarations.add(
          Code.unit("const %s %s = get_global_id(%d)%s;".formatted(type, name, d, offset)));
      scope.integers.add(Bounded.of(type, 0, range.global(d) - 1, false, name));
      String size = dice.oneIn(2) ? "get_global_size(" + d + ")" : Long.toString(range.global(d));
      item = (i == 0 ? "" : "(" + item + ") * " + size + " + ") + name;
      member =
          (i == 0 ? "" : "(" + member + ") * get_local_size(" + d + ") + ")
              + "get_local_id("
              + d
              + ")";
    }
    declarations.add(Code.fixed("const " + type + " item = " + item + ";\n"));
    scope.integers.add(Bounded.of(type, 0, items() - 1, false, "item"));
    if (seesGroups) {
      declarations.add(Code.unit("const " + type + " member = " + member + ";"));
      scope.integers.add(Bounded.of(type, 0, groupSize() - 1, false, "member"));
    }
    return declarations;
  }

  /** A number from 0 to {@link #items()} that no other work-item gets. */
  String permutedItem(Dice dice) {
    int items = items();
    int run = Math.min(Integer.lowestOneBit(items), dice.among(2, 4, 8, 32));
    return switch (dice.below(9)) {
      case 0 -> items - 1 + " - item";
      case 1 -> "(item + " + dice.between(1, 20) + ") % " + items;
      case 2 -> "item ^ " + dice.below(run);
      case 3 -> "item % " + run + " * " + items / run + " + item / " + run;
      case 4 -> "item + 1";
      default -> "item";
    };
  }
}
