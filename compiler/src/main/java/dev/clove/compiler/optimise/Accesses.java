package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The loads and stores of private variables whose address has no other use. */
final class Accesses {
  /** One list of statements. */
  static final class Region {
    private final @Nullable Region parent;

    private Region(@Nullable Region parent) {
      this.parent = parent;
    }

    boolean isWithin(Region outer) {
      return equals(outer) || (parent != null && parent.isWithin(outer));
    }
  }

  /** A load or a store, {@code offset} bytes into its variable. */
  record Access(Instruction instruction, Value offset, Region region) {
    boolean isStore() {
      return instruction.op() instanceof Op.Store;
    }

    Type type() {
      return isStore() ? instruction.operand(1).type() : instruction.type();
    }

    /** Whether it cannot fault at any of these offsets. */
    boolean isInside(Variable variable, Facts offsets) {
      return offsets.within(0, variable.bytes() - type().bytes());
    }

    boolean isFixedInside(Variable variable) {
      return offset instanceof Constant fixed && isInside(variable, Facts.exactly(fixed.bits()));
    }
  }

  private final Map<Variable, List<Access>> accesses = new LinkedHashMap<>();
  private final Set<Variable> escaping = new HashSet<>();

  private Accesses() {}

  /** Each such variable's accesses, in program order. */
  static Map<Variable, List<Access>> of(Function function) {
    Accesses finder = new Accesses();
    finder.body(function.body(), new Region(null));
    finder.accesses.keySet().removeAll(finder.escaping);
    return finder.accesses;
  }

  private void body(List<Statement> body, Region region) {
    for (Statement statement : body) {
      visit(statement, region);
      for (List<Statement> inner : Bodies.regions(statement)) {
        body(inner, new Region(region));
      }
    }
  }

  private void visit(Statement statement, Region region) {
    List<Value> uses = Bodies.uses(statement);
    for (int i = 0; i < uses.size(); i++) {
      Value use = uses.get(i);
      Variable variable =
          use.type().kind() == Kind.POINTER ? Location.variable(Location.base(use)) : null;
      if (variable != null
          && variable.space() == Space.PRIVATE
          && !(i == 0 && statement instanceof Instruction user && follow(user, variable, region))) {
        escaping.add(variable);
      }
    }
  }

  /** Whether the instruction's use of its first operand keeps the variable in view. */
  private boolean follow(Instruction user, Variable variable, Region region) {
    if (user.op() instanceof Op.Load || user.op() instanceof Op.Store) {
      accesses
          .computeIfAbsent(variable, _ -> new ArrayList<>())
          .add(new Access(user, Location.offset(user.operand(0)), region));
      return true;
    }
    return user.op().equals(Compose.POINTER_ADD) && Location.variable(user.operand(0)) != null;
  }
}
