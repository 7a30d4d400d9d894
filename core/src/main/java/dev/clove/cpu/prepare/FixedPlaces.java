package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The places that a loop reaches in every turn, and in no other way than whole and unconditionally.
 */
final class FixedPlaces {
  /** More would not stay in registers. */
  private static final int MOST = 16;

  /** For each place a store to it, or a load if the loop has no store. */
  final Map<Place, Instruction> accesses = new LinkedHashMap<>();

  /** The loads that a turn is sure to make, as its first access there, once past the preamble. */
  final Map<Place, Instruction> certain = new LinkedHashMap<>();

  /** What a turn does before it reaches memory, such as to test whether to leave. */
  final List<Statement> preamble = new ArrayList<>();

  /** The labels outside the loop that it jumps to. */
  final Set<Label> exits = new LinkedHashSet<>();

  private final Loop loop;
  private final Set<Value> inside = new HashSet<>();

  /** Places that are only read count if their offset is among {@code perItem}. */
  FixedPlaces(Loop loop, Set<Value> perItem) {
    this.loop = loop;
    List<Instruction> instructions = Surveys.inside(loop);
    List<Instruction> effects = instructions.stream().filter(FixedPlaces::hasEffect).toList();
    if (effects.stream().allMatch(FixedPlaces::isPlainAccess)) {
      inside.addAll(instructions);
      findLabels();
      choose(effects, perItem);
      findCertainLoads();
    }
  }

  private static boolean hasEffect(Instruction in) {
    return in.op().effect() != Op.Effect.NONE;
  }

  static boolean isPlainAccess(Instruction in) {
    return (in.op() instanceof DeviceOp.Read || in.op() instanceof DeviceOp.Write)
        && in.operand(0) instanceof Constant;
  }

  private void findLabels() {
    Set<Label> own = new HashSet<>();
    Statement.walk(
        List.of(loop),
        statement -> {
          switch (statement) {
            case Block block -> own.add(block.end());
            case Loop nested -> own.add(nested.head());
            case Jump jump when !own.contains(jump.target()) -> exits.add(jump.target());
            default -> {}
          }
        });
    own.forEach(label -> inside.addAll(label.parameters()));
  }

  private void choose(List<Instruction> effects, Set<Value> perItem) {
    List<Instruction> fixed =
        effects.stream().filter(in -> !inside.contains(in.operand(1))).toList();
    fixed.stream().filter(in -> in.op() instanceof DeviceOp.Write).forEach(this::propose);
    fixed.stream().filter(in -> perItem.contains(in.operand(1))).forEach(this::propose);
    Set<Statement> unconditional =
        new HashSet<>(loop.body().stream().filter(Instruction.class::isInstance).toList());
    for (Instruction in : effects) {
      Place reached = Place.of(in);
      accesses
          .entrySet()
          .removeIf(
              entry ->
                  entry.getKey().equals(reached)
                      ? !unconditional.contains(in) || inside.contains(in.operand(1))
                      : !entry.getKey().isApartFrom(reached)
                          && (writes(in) || writes(entry.getValue())));
    }
  }

  private static boolean writes(Instruction access) {
    return access.op() instanceof DeviceOp.Write;
  }

  private void propose(Instruction access) {
    if (accesses.size() < MOST) {
      accesses.putIfAbsent(Place.of(access), access);
    }
  }

  private void findCertainLoads() {
    Set<Place> seen = new HashSet<>();
    boolean begun = false;
    for (Statement statement : loop.body()) {
      List<Statement> parts = new ArrayList<>();
      Statement.walk(List.of(statement), parts::add);
      begun |= parts.stream().anyMatch(part -> part instanceof Instruction in && hasEffect(in));
      if (parts.stream().anyMatch(part -> part instanceof Loop)
          || (begun
              && parts.stream()
                  .anyMatch(part -> part instanceof Jump jump && exits.contains(jump.target())))) {
        return;
      }
      if (!begun) {
        preamble.add(statement);
      } else if (statement instanceof Instruction in && hasEffect(in)) {
        Place place = Place.of(in);
        if (seen.add(place) && !writes(in) && accesses.containsKey(place)) {
          certain.put(place, in);
        }
      }
    }
  }
}
