package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Moves a pure instruction to the start of the innermost arm that holds all its uses, never into a
 * loop.
 */
final class Sinker {
  /** A list of statements, in the tree of such lists. */
  private static final class Region {
    private final @Nullable Region parent;
    private final @Nullable Statement owner;
    private final int depth;
    private final Deque<Statement> arrivals = new ArrayDeque<>();
    private final List<Statement> kept = new ArrayList<>();
    private final List<Region> children = new ArrayList<>();

    Region(@Nullable Region parent, @Nullable Statement owner) {
      this.parent = parent;
      this.owner = owner;
      depth = parent == null ? 0 : parent.depth + 1;
    }

    Region up() {
      return Objects.requireNonNull(parent);
    }

    Region commonAncestor(Region other) {
      Region a = this;
      Region b = other;
      while (!a.equals(b)) {
        if (a.depth >= b.depth) {
          a = a.up();
        } else {
          b = b.up();
        }
      }
      return a;
    }

    /** The statements in program order. They and the children were found from last to first. */
    List<Statement> body() {
      List<Statement> body = new ArrayList<>(arrivals);
      for (Statement statement : kept.reversed()) {
        body.add(Bodies.mapRegions(statement, _ -> children.removeLast().body()));
      }
      return body;
    }
  }

  /** The innermost region around all the uses seen so far. */
  private final Map<Value, Region> used = new HashMap<>();

  private Sinker() {}

  static Function sink(Function function) {
    Region root = new Region(null, null);
    new Sinker().visit(function.body(), root);
    return Bodies.withBody(function, root.body());
  }

  private void visit(List<Statement> body, Region region) {
    for (Statement statement : body.reversed()) {
      Region home =
          statement instanceof Instruction instruction ? destination(instruction, region) : region;
      for (List<Statement> inner : Bodies.regions(statement).reversed()) {
        descend(inner, statement, region);
      }
      if (home.equals(region)) {
        region.kept.add(statement);
      } else {
        home.arrivals.addFirst(statement);
      }
      for (Value use : Bodies.uses(statement)) {
        if (use instanceof Instruction) {
          used.merge(use, home, Region::commonAncestor);
        }
      }
    }
  }

  private void descend(List<Statement> body, Statement owner, Region parent) {
    Region region = new Region(parent, owner);
    parent.children.add(region);
    visit(body, region);
  }

  private Region destination(Instruction instruction, Region here) {
    Region best = null;
    if (instruction.op().effect() == Op.Effect.NONE) {
      for (Region at = used.getOrDefault(instruction, here); !at.equals(here); at = at.up()) {
        if (at.owner instanceof Loop) {
          best = null;
        } else if (best == null && at.owner instanceof If) {
          best = at;
        }
      }
    }
    return best != null ? best : here;
  }
}
