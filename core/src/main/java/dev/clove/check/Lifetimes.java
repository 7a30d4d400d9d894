package dev.clove.check;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Remark;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Where a function's values are last used, and which of its variables can live in registers: those
 * whose every access is to a constant place inside them, and so cannot be at fault. Statements are
 * numbered in program order.
 */
final class Lifetimes {
  private static final int MAX_COMPONENTS = 16;

  /** A constant place in a private variable. */
  record Place(Variable variable, long offset) {}

  /** How a private variable is used. */
  static final class Usage {
    /** Of all its accesses. */
    @Nullable Kind kind;

    boolean needsMemory;

    /** Whether no declaration or whole store is sure to come before its other uses. */
    boolean startsUnwritten;

    private final NavigableSet<Integer> stores = new TreeSet<>();
    private int last;
  }

  private final Map<Value, Integer> lastUses = new HashMap<>();
  private final Map<Value, Place> places = new HashMap<>();
  private final Map<Variable, Usage> usages = new LinkedHashMap<>();
  private final NavigableSet<Integer> loops = new TreeSet<>();
  private final List<Instruction> instructions = new ArrayList<>();
  private final Map<Usage, Integer> scopeEnds = new HashMap<>();
  private int number;

  Lifetimes(Function function) {
    scan(function.body());
    scopeEnds.forEach((usage, end) -> usage.startsUnwritten |= usage.last > end);
    for (Instruction instruction : instructions.reversed()) {
      if (isRenaming(instruction)) {
        instruction
            .operands()
            .forEach(used -> lastUses.merge(used, lastUse(instruction), Math::max));
      }
    }
  }

  /** Whether the result is held in its operands' own registers. */
  static boolean isRenaming(Instruction instruction) {
    Op op = instruction.op();
    return op instanceof Op.Extract
        || op == Op.Compose.BUILD
        || op == Op.Conversion.BITCAST
        || (op == Op.Conversion.SIGN_EXTEND && instruction.operand(0).type().kind() != Kind.BOOL);
  }

  int lastUse(Value value) {
    return lastUses.getOrDefault(value, 0);
  }

  Map<Variable, Usage> usages() {
    return usages;
  }

  /** Where a pointer points, if that is into a variable that lives in registers. */
  @Nullable Place inRegisters(Value pointer) {
    Place place = places.get(pointer);
    return place == null || usage(place.variable()).needsMemory ? null : place;
  }

  /** Whether the variable may change between the load that has this number and its last use. */
  boolean mayChange(Variable variable, Instruction load, int loadNumber) {
    Integer store = usage(variable).stores.higher(loadNumber);
    Integer loop = loops.higher(loadNumber);
    return (store != null && store <= lastUse(load)) || (loop != null && loop <= lastUse(load));
  }

  private Usage usage(Variable variable) {
    return usages.computeIfAbsent(variable, _ -> new Usage());
  }

  private void scan(List<Statement> body) {
    List<Usage> begun = new ArrayList<>();
    for (Statement statement : body) {
      number++;
      switch (statement) {
        case Instruction instruction -> scan(instruction, begun);
        case If branch -> {
          use(branch.condition());
          scan(branch.then());
          scan(branch.otherwise());
        }
        case Block block -> scan(block.body());
        case Loop loop -> {
          loops.add(number);
          loop.initial().forEach(this::use);
          scan(loop.body());
        }
        case Jump jump -> jump.arguments().forEach(this::use);
      }
    }
    begun.forEach(usage -> scopeEnds.put(usage, number));
  }

  private void scan(Instruction instruction, List<Usage> begun) {
    instructions.add(instruction);
    List<Value> operands = instruction.operands();
    Place place = operands.isEmpty() ? null : places.get(operands.getFirst());
    switch (instruction.op()) {
      case Op.AddressOf(Variable variable) when variable.space() == Space.PRIVATE -> {
        usage(variable);
        places.put(instruction, new Place(variable, 0));
      }
      case Remark.Declaration(Variable variable) ->
          mention(variable, true, begun).stores.add(number);
      case Op.Compose op
          when op == Op.Compose.POINTER_ADD
              && place != null
              && operands.getLast() instanceof Constant bytes -> {
        lastUses.put(operands.getFirst(), number);
        places.put(instruction, new Place(place.variable(), place.offset() + bytes.bits()));
      }
      case Op.Load load when place != null -> {
        lastUses.put(operands.getFirst(), number);
        access(
            place, instruction.type(), load.alignment(), mention(place.variable(), false, begun));
      }
      case Op.Store store when place != null -> {
        Type type = operands.getLast().type();
        lastUses.put(operands.getFirst(), number);
        use(operands.getLast());
        Usage usage = mention(place.variable(), type.bytes() == place.variable().bytes(), begun);
        usage.stores.add(number);
        access(place, type, store.alignment(), usage);
      }
      default -> operands.forEach(this::use);
    }
  }

  private Usage mention(Variable variable, boolean setsAll, List<Usage> begun) {
    Usage usage = usage(variable);
    if (usage.last == 0) {
      usage.startsUnwritten = !setsAll;
      begun.add(usage);
    }
    usage.last = number;
    return usage;
  }

  private static void access(Place place, Type type, int alignment, Usage usage) {
    long size = place.variable().bytes();
    int component = type.kind().bytes();
    usage.needsMemory |=
        (usage.kind != null && usage.kind != type.kind())
            || size > (long) MAX_COMPONENTS * component
            || place.offset() < 0
            || place.offset() > size - type.bytes()
            || place.offset() % Math.max(alignment, component) != 0;
    usage.kind = type.kind();
  }

  /** A use other than as the address of an access. */
  private void use(Value value) {
    lastUses.put(value, number);
    Place place = places.get(value);
    if (place != null) {
      mention(place.variable(), false, new ArrayList<>()).needsMemory = true;
    }
  }
}
