package dev.clove.cpu.prepare;

import dev.clove.compiler.KernelCode;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.WorkItem;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.optimise.Optimiser;
import dev.clove.compiler.signature.KernelSignature;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An optimised kernel without pointers, from which the code for each launch is specialised.
 *
 * @param cooperates whether its work-items share local memory or wait for each other. If not, they
 *     may run in any order.
 * @param communicates whether it has atomics or fences in a loop, by which one work-item might wait
 *     for another
 * @param seesGroups whether its results can depend on the local size
 * @param usesAddresses whether it needs the integer value of a pointer
 */
public record PreparedKernel(
    KernelSignature signature,
    Function body,
    List<MemoryObject> objects,
    Inputs inputs,
    PrivateLayout privateLayout,
    Traffic traffic,
    boolean cooperates,
    boolean communicates,
    boolean seesGroups,
    boolean usesAddresses) {

  public static PreparedKernel of(KernelCode code) {
    PointerLowering lowering = new PointerLowering();
    Function body =
        Optimiser.simplify(lowering.lower(Optimiser.optimise(code.entry()), code.signature()));
    Set<Op> ops = new HashSet<>();
    body.forEachInstruction(instruction -> ops.add(instruction.op()));
    boolean cooperates =
        ops.contains(Op.Synchronise.BARRIER)
            || ops.stream()
                .anyMatch(op -> op instanceof DeviceOp.Access a && a.space() == Space.LOCAL);
    boolean seesGroups =
        cooperates
            || List.of(
                    WorkItem.LOCAL_ID, WorkItem.LOCAL_SIZE, WorkItem.GROUP_ID, WorkItem.GROUP_COUNT)
                .stream()
                .anyMatch(ops::contains);
    return new PreparedKernel(
        code.signature(),
        body,
        lowering.objects(),
        lowering.inputs(),
        new PrivateLayout(body, lowering.objects()),
        new Traffic(body, lowering.objects().size()),
        cooperates,
        !Surveys.inLoopsWith(body, PreparedKernel::isSignal).isEmpty(),
        seesGroups,
        ops.contains(new DeviceOp.Describe(Inputs.Property.ADDRESS)));
  }

  private static boolean isSignal(Instruction in) {
    return in.op() == Op.Synchronise.FENCE
        || (in.op() instanceof DeviceOp.Update update && update.space() != Space.LOCAL);
  }
}
