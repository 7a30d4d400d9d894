package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Space;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;

/** Which objects in global memory a kernel may read, and which it only writes. */
public final class Traffic {
  private final BitSet read = new BitSet();
  private final int[] inputs;
  private final int[] outputs;

  Traffic(Function kernel, int objects) {
    BitSet written = new BitSet();
    kernel.forEachInstruction(
        in -> {
          if (isShared(in)) {
            BitSet reached = in.op() instanceof DeviceOp.Write ? written : read;
            if (in.operand(0) instanceof Constant object) {
              reached.set((int) object.bits());
            } else {
              reached.set(0, objects);
            }
          }
        });
    written.andNot(read);
    inputs = read.stream().toArray();
    outputs = written.stream().toArray();
  }

  private static boolean isShared(Instruction in) {
    return in.op() instanceof DeviceOp.Access access
        && access.space() != Space.PRIVATE
        && access.space() != Space.LOCAL;
  }

  /** Whether no memory that the kernel only writes is also some that it reads. */
  public boolean isOneWay(MemorySegment[] objects) {
    for (int output : outputs) {
      MemorySegment written = objects[output];
      for (int input : inputs) {
        MemorySegment other = objects[input];
        if (written.address() < other.address() + other.byteSize()
            && other.address() < written.address() + written.byteSize()) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether work that has run {@code in} would give another result if it started again. */
  public boolean isIrrevocable(Instruction in, boolean oneWay) {
    if (in.op() instanceof Op.Print) {
      return true;
    }
    if (!isShared(in) || in.op() instanceof DeviceOp.Read) {
      return false;
    }
    return !oneWay || !(in.operand(0) instanceof Constant object) || read.get((int) object.bits());
  }
}
