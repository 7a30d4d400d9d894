package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Space;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/** Which objects in global memory a kernel may read, and which it may write. */
public final class Traffic {
  private final BitSet read = new BitSet();
  private final int[] reached;
  private final int[] outputs;

  Traffic(Function kernel, int objects) {
    BitSet written = new BitSet();
    kernel.forEachInstruction(
        in -> {
          if (isShared(in)) {
            int first = in.operand(0) instanceof Constant object ? (int) object.bits() : 0;
            int end = in.operand(0) instanceof Constant ? first + 1 : objects;
            if (!(in.op() instanceof DeviceOp.Write)) {
              read.set(first, end);
            }
            if (!(in.op() instanceof DeviceOp.Read)) {
              written.set(first, end);
            }
          }
        });
    outputs = written.stream().toArray();
    written.or(read);
    reached = written.stream().toArray();
  }

  private static boolean isShared(Instruction in) {
    return in.op() instanceof DeviceOp.Access access
        && access.space() != Space.PRIVATE
        && access.space() != Space.LOCAL;
  }

  /** Whether no object that the kernel writes overlaps another that it reaches. */
  public boolean areApart(MemorySegment[] objects) {
    for (int output : outputs) {
      MemorySegment written = objects[output];
      for (int object : reached) {
        MemorySegment other = objects[object];
        if (object != output
            && written.address() < other.address() + other.byteSize()
            && other.address() < written.address() + written.byteSize()) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether work that has run {@code in} would give another result if it started again. */
  public boolean isIrrevocable(Instruction in, boolean apart) {
    if (in.op() instanceof Op.Print) {
      return true;
    }
    if (!isShared(in) || in.op() instanceof DeviceOp.Read) {
      return false;
    }
    return !apart || !(in.operand(0) instanceof Constant object) || read.get((int) object.bits());
  }
}
