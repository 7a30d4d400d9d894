package dev.clove.check;

import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.signature.KernelSignature;
import dev.clove.compiler.source.Position;
import java.util.List;
import java.util.Set;

/**
 * A kernel as the interpreter runs it.
 *
 * @param registers a work-item's, with the constants in them
 * @param sites the places in the source, by number
 * @param variables those in memory, whose objects follow the arguments'
 * @param ofLibrary those of them that belong to built-in functions
 * @param dependsOnOrder whether the order of its work-groups shows even if it has no race
 */
record DecodedKernel(
    KernelSignature signature,
    Step[] steps,
    Decoder.Routine entry,
    long[] registers,
    List<Position> sites,
    List<Variable> variables,
    Set<Variable> ofLibrary,
    boolean hasBarriers,
    boolean dependsOnOrder) {}
