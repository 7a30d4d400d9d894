package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The parts of private variables that can become values, and the places where control joins with a
 * part that was written and is still to be read.
 */
final class Slots {
  /** Where a load or a store lands. */
  record Place(Cells cells, long offset, Type type) {
    int first() {
      return cells.slotAt(offset);
    }

    int last() {
      return cells.slotAt(offset + type.bytes() - 1);
    }
  }

  /**
   * The slots that a region writes, and those that are read after its label before any loop around
   * it repeats.
   */
  record Join(BitSet written, BitSet live) {}

  private final List<Cells> owners = new ArrayList<>();
  private final Map<Instruction, Place> places = new HashMap<>();
  private final IdentityHashMap<Statement, Join> joins = new IdentityHashMap<>();
  private final Map<Label, BitSet> liveAfter = new HashMap<>();

  Slots(Function function) {
    Accesses.of(function).forEach(this::split);
    if (!owners.isEmpty()) {
      scan(function.body(), new BitSet(), new BitSet());
    }
  }

  int count() {
    return owners.size();
  }

  Cells owner(int slot) {
    return owners.get(slot);
  }

  @Nullable Place place(Instruction instruction) {
    return places.get(instruction);
  }

  Join join(Statement region) {
    return Objects.requireNonNull(joins.get(region));
  }

  private void split(Variable variable, List<Accesses.Access> accesses) {
    for (Accesses.Access access : accesses) {
      if (!access.isFixedInside(variable)) {
        return;
      }
    }
    List<Accesses.Access> sorted = new ArrayList<>(accesses);
    sorted.sort(Comparator.comparingLong(Cells::offset));
    int from = 0;
    long end = 0;
    for (int i = 0; i < sorted.size(); i++) {
      end = Math.max(end, Cells.offset(sorted.get(i)) + sorted.get(i).type().bytes());
      if (i + 1 == sorted.size() || Cells.offset(sorted.get(i + 1)) >= end) {
        claim(variable, sorted.subList(from, i + 1), end);
        from = i + 1;
      }
    }
  }

  private void claim(Variable variable, List<Accesses.Access> overlapping, long end) {
    Cells cells = Cells.of(variable.name(), overlapping, end, owners.size());
    if (cells != null) {
      owners.addAll(Collections.nCopies(cells.count(), cells));
      for (Accesses.Access access : overlapping) {
        places.put(access.instruction(), new Place(cells, Cells.offset(access), access.type()));
      }
    }
  }

  /** Turns {@code live} from the slots read after the body into those read from its start. */
  private void scan(List<Statement> body, BitSet live, BitSet written) {
    for (Statement statement : body.reversed()) {
      switch (statement) {
        case Instruction instruction -> access(instruction, live, written);
        case Jump jump -> {
          live.clear();
          BitSet atTarget = liveAfter.get(jump.target());
          if (atTarget != null) {
            live.or(atTarget);
          }
        }
        case If branch -> {
          Join join = new Join(new BitSet(), (BitSet) live.clone());
          BitSet liveInThen = (BitSet) live.clone();
          arm(branch.then(), liveInThen, join, written);
          arm(branch.otherwise(), live, join, written);
          live.or(liveInThen);
          joins.put(branch, join);
        }
        case Block block -> {
          Join join = new Join(new BitSet(), (BitSet) live.clone());
          liveAfter.put(block.end(), join.live());
          scan(block.body(), live, join.written());
          written.or(join.written());
          joins.put(block, join);
        }
        case Loop loop -> {
          BitSet inside = new BitSet();
          scan(loop.body(), live, inside);
          written.or(inside);
          joins.put(loop, new Join(inside, (BitSet) live.clone()));
        }
      }
    }
  }

  private void arm(List<Statement> body, BitSet live, Join join, BitSet written) {
    BitSet inside = new BitSet();
    scan(body, live, inside);
    written.or(inside);
    if (Statement.fallsThrough(body)) {
      join.written().or(inside);
    }
  }

  private void access(Instruction instruction, BitSet live, BitSet written) {
    Place place = places.get(instruction);
    if (place == null) {
      return;
    }
    if (instruction.op() instanceof Op.Load) {
      live.set(place.first(), place.last() + 1);
      return;
    }
    written.set(place.first(), place.last() + 1);
    if (place.cells().isReplacedBy(place.type())) {
      live.clear(place.first(), place.last() + 1);
    }
  }
}
