package dev.clove.compiler.check;

import dev.clove.compiler.ir.Label;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.Action;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Symbol;
import dev.clove.compiler.typed.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of checking one function's body: where its jumps may go. */
final class Body {
  /**
   * The labels of the innermost {@code switch}. {@code ranges} maps each first value to its last.
   */
  static final class Cases {
    final CType type;
    final Comparator<Long> order;
    final NavigableMap<Long, Long> ranges;
    boolean hasDefault;

    Cases(CType type) {
      this.type = type;
      order = type == Scalar.ULONG ? Long::compareUnsigned : Long::compare;
      ranges = new TreeMap<>(order);
    }

    /** The first value from {@code low} to {@code high} that has a label already, or null. */
    @Nullable Long overlap(long low, long high) {
      Map.Entry<Long, Long> before = ranges.floorEntry(low);
      if (before != null && order.compare(before.getValue(), low) >= 0) {
        return low;
      }
      Long next = ranges.higherKey(low);
      return next != null && order.compare(next, high) <= 0 ? next : null;
    }
  }

  /** A label or a goto, and the statement expressions around it. */
  private record Site(String name, Position position, List<Integer> enclosing) {}

  final Routine routine;
  final Scope outermost;
  final List<Symbol> parameters = new ArrayList<>();
  @Nullable Label breakTarget;
  @Nullable Label continueTarget;
  @Nullable Cases cases;

  private final Unit unit;
  private final Map<String, Label> labels = new HashMap<>();
  private final Map<String, Site> marks = new HashMap<>();
  private final List<Site> gotos = new ArrayList<>();
  private final List<Integer> enclosing = new ArrayList<>();
  private int statementExpressions;

  Body(Unit unit, Routine routine, Scope outermost) {
    this.unit = unit;
    this.routine = routine;
    this.outermost = outermost;
  }

  Action mark(String name, Position position) {
    Site previous = marks.putIfAbsent(name, new Site(name, position, List.copyOf(enclosing)));
    if (previous != null) {
      unit.clash(position, "redefinition of label {}", name, previous.position);
    }
    return new Action.Mark(labels.computeIfAbsent(name, Label::new));
  }

  Action jump(String name, Position position) {
    gotos.add(new Site(name, position, List.copyOf(enclosing)));
    return new Action.Goto(labels.computeIfAbsent(name, Label::new));
  }

  /** Checks a statement expression, which a jump may leave but not enter. */
  Term closed(Supplier<Term> check) {
    Cases outer = cases;
    cases = null;
    enclosing.add(statementExpressions++);
    Term result = check.get();
    enclosing.removeLast();
    cases = outer;
    return result;
  }

  void checkJumps() {
    for (Site jump : gotos) {
      Site mark = marks.get(jump.name);
      if (mark == null) {
        unit.undeclared(jump.position, "use of undeclared label {}", jump.name);
      } else if (!jump.enclosing.containsAll(mark.enclosing)) {
        unit.error(jump.position, "cannot jump into a statement expression");
      }
    }
  }
}
