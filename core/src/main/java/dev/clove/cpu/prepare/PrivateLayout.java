package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.optimise.Ranges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Lays out the private variables that stay in memory. The work-items' copies of a variable are
 * interleaved in granules, so that the same element of neighbouring work-items is one wide access.
 * A granule is the variable's largest scalar, or all of it if an access might straddle two.
 */
public final class PrivateLayout {
  /** Moves an offset that lies in a variable's padding far outside it, so that it faults. */
  private static final long BANISHED = 1L << 40;

  private final long[] granules;

  /** The size of each variable that does not fill its last granule. */
  private final Map<Integer, Long> padded = new TreeMap<>();

  PrivateLayout(Function kernel, List<MemoryObject> objects) {
    granules = new long[objects.size()];
    Arrays.fill(granules, 1);
    List<Instruction> accesses = new ArrayList<>();
    kernel.forEachInstruction(
        instruction -> {
          if (instruction.op() instanceof DeviceOp.Access a && a.space() == Space.PRIVATE) {
            accesses.add(instruction);
          }
        });
    if (accesses.isEmpty()) {
      return;
    }
    Ranges ranges = new Ranges(kernel);
    boolean untraced = false;
    for (Instruction access : accesses) {
      int bytes =
          (access.op() instanceof DeviceOp.Read ? access : access.operand(2)).type().kind().bytes();
      boolean aligned =
          ranges.of(access.operand(1)).lowZeros() >= Integer.numberOfTrailingZeros(bytes);
      untraced |= !(access.operand(0) instanceof Constant);
      for (int object = 0; object < granules.length; object++) {
        boolean reached = !(access.operand(0) instanceof Constant only) || only.bits() == object;
        if (reached
            && objects.get(object) instanceof MemoryObject.Declared(Variable variable)
            && variable.space() == Space.PRIVATE) {
          long whole = Long.highestOneBit(2 * variable.bytes() - 1);
          granules[object] = Math.max(granules[object], aligned ? bytes : whole);
        }
      }
    }
    if (untraced) {
      Arrays.fill(granules, Arrays.stream(granules).max().orElseThrow());
    }
    for (int object = 0; object < granules.length; object++) {
      if (objects.get(object) instanceof MemoryObject.Declared(Variable variable)
          && variable.space() == Space.PRIVATE
          && variable.bytes() % granules[object] != 0) {
        padded.put(object, variable.bytes());
      }
    }
  }

  /** The bytes that {@code copies} copies of a variable take. */
  public long bytes(int object, Variable variable, int copies) {
    return copies == 1
        ? variable.bytes()
        : Math.ceilDiv(variable.bytes(), granules[object]) * granules[object] * copies;
  }

  /** {@code offset}, unless a scalar of {@code bytes} there would reach into padding. */
  Value confine(Builder out, Value object, Value offset, int bytes) {
    if (padded.isEmpty()
        || (object instanceof Constant number && !padded.containsKey((int) number.bits()))) {
      return offset;
    }
    Value size =
        object instanceof Constant known
            ? Constant.i64(padded.getOrDefault((int) known.bits(), 0L))
            : out.emit(new DeviceOp.Describe(Inputs.Property.DECLARED_BYTES), Type.I64, object);
    Value past = out.compare(Comparison.SLT, out.compute(Arithmetic.SUB, size, bytes), offset);
    return out.select(past, out.compute(Arithmetic.ADD, offset, BANISHED), offset);
  }

  /** Where byte {@code offset} of copy number {@code copy} lies. */
  Value place(Builder out, Value object, Value offset, Value copy, int copies) {
    long granule = granules[object instanceof Constant number ? (int) number.bits() : 0];
    Value row = out.compute(Arithmetic.MUL, out.compute(Arithmetic.AND, offset, -granule), copies);
    Value within = out.compute(Arithmetic.AND, offset, granule - 1);
    Value column = out.compute(Arithmetic.ADD, out.compute(Arithmetic.MUL, copy, granule), within);
    return out.compute(Arithmetic.ADD, row, column);
  }

  /** The offset within its own copy of the byte at {@code place}. */
  public long offset(int object, long place, int copies) {
    long granule = granules[object];
    long offset = Math.floorDiv(place, granule * copies) * granule + Math.floorMod(place, granule);
    return copies > 1 && !padded.isEmpty() && offset >= BANISHED ? offset - BANISHED : offset;
  }
}
