package dev.clove.compiler;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.signature.KernelSignature;

/**
 * A kernel as the front end leaves it, with its calls and variables.
 *
 * @param entry has one parameter for each of the signature's
 */
public record KernelCode(KernelSignature signature, Function entry) {}
