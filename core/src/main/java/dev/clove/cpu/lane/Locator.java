package dev.clove.cpu.lane;

import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.cpu.lane.LaneOp.Locate;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import dev.clove.cpu.lane.Step.Assign;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts a {@link Locate} before each access, and gives the access its address. Accesses that follow
 * each other without a branch, at constant distances in one object, share one.
 *
 * <pre>load a, i; load a, i + 32  →  p = locate a, i, 64 bytes; load p, 0; load p, 32</pre>
 *
 * <p>Memory safety rests on this pass: an access that names an object reaches it only within a
 * located span.
 */
final class Locator {
  /** Further apart than this, distances are not added up, so that no sum of them overflows. */
  private static final long NEAR = 1L << 32;

  /** An offset, as a temporary or an input and a constant. */
  private record Place(Operand root, long distance) {}

  private record Key(Operand object, Operand root, boolean writes) {}

  private static final class Group {
    final List<Locate.Part> parts = new ArrayList<>();
    @Nullable Register address;

    long start() {
      return parts.stream().mapToLong(Locate.Part::distance).min().orElseThrow();
    }
  }

  private record Member(Key key, Group group, long distance) {}

  private final Names names;
  private final int registerBits;
  private final Map<Operand, Place> sums = new HashMap<>();

  Locator(Names names, int registerBits) {
    this.names = names;
    this.registerBits = registerBits;
  }

  List<Step> locate(List<Step> steps) {
    Map<Integer, Member> members = new HashMap<>();
    Map<Key, Group> groups = new HashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Assign assign) {
        noteSum(assign);
        boolean hasAddress =
            !assign.operands().isEmpty() && assign.operands().getFirst().type() == LaneType.LONG;
        if (assign.op() instanceof LaneOp.Access access && !hasAddress) {
          members.put(i, join(assign, access, groups));
        }
        boolean leavesOrChanges =
            assign.op() instanceof LaneOp.Call
                || (assign.result() != null && assign.result().variable());
        if (leavesOrChanges) {
          groups.clear();
        }
      } else if (!(steps.get(i) instanceof Step.Declare)) {
        groups.clear();
      }
    }
    List<Step> out = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      Member member = members.get(i);
      Step step = steps.get(i);
      out.add(member == null ? step.withBodies(this::locate) : rewrite((Assign) step, member, out));
    }
    return out;
  }

  /** A phase may hold two copies of a loop's steps, so a temporary may have been defined before. */
  private void noteSum(Assign assign) {
    sums.remove(assign.result());
    if (assign.result() != null
        && !assign.result().variable()
        && assign.result().type() == LaneType.LONG
        && assign.op().equals(new LaneOp.Compute(Arithmetic.ADD))) {
      for (int side = 0; side < 2; side++) {
        Operand other = assign.operands().get(1 - side);
        if (assign.operands().get(side) instanceof Literal(_, long constant)
            && !(other instanceof Register register && register.variable())) {
          Place place = place(other);
          if (isNear(constant) && isNear(place.distance() + constant)) {
            sums.put(assign.result(), new Place(place.root(), place.distance() + constant));
          }
        }
      }
    }
  }

  private static boolean isNear(long distance) {
    return distance > -NEAR && distance < NEAR;
  }

  private Place place(Operand offset) {
    return offset instanceof Literal(_, long constant) && isNear(constant)
        ? new Place(Literal.ofLong(0), constant)
        : sums.getOrDefault(offset, new Place(offset, 0));
  }

  private Member join(Assign assign, LaneOp.Access access, Map<Key, Group> groups) {
    Place place = place(assign.operands().get(1));
    Key key = new Key(assign.operands().getFirst(), place.root(), access.site().writes());
    Group group = groups.computeIfAbsent(key, _ -> new Group());
    group.parts.add(new Locate.Part(place.distance(), bytes(assign), access.site()));
    return new Member(key, group, place.distance());
  }

  private int bytes(Assign access) {
    return switch (access.op()) {
      case LaneOp.Load load -> load.element().bytes() * load.count();
      case LaneOp.Store store ->
          store.element().bytes() * access.operands().get(2).type().lanes(registerBits);
      default -> access.operands().getLast().type().kind().bytes();
    };
  }

  private Assign rewrite(Assign access, Member member, List<Step> out) {
    Group group = member.group();
    long start = group.start();
    if (group.address == null) {
      Operand offset = member.key().root();
      if (start != 0) {
        Register sum = names.temporary(LaneType.LONG);
        out.add(
            new Assign(
                sum, new LaneOp.Compute(Arithmetic.ADD), List.of(offset, Literal.ofLong(start))));
        offset = sum;
      }
      List<Locate.Part> parts =
          group.parts.stream()
              .map(part -> new Locate.Part(part.distance() - start, part.bytes(), part.site()))
              .toList();
      group.address = names.temporary(LaneType.LONG);
      out.add(new Assign(group.address, new Locate(parts), List.of(member.key().object(), offset)));
    }
    List<Operand> operands = new ArrayList<>(access.operands());
    if (access.op() instanceof LaneOp.Atomic) {
      // It may yet be misaligned, and the report of that needs the object and the offset.
      operands.addAll(List.of(group.address, Literal.ofLong(member.distance() - start)));
    } else {
      operands.set(0, group.address);
      operands.set(1, Literal.ofLong(member.distance() - start));
    }
    return new Assign(access.result(), access.op(), operands);
  }
}
