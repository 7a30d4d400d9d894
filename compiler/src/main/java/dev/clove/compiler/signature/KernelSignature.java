package dev.clove.compiler.signature;

import java.util.List;

/**
 * How a kernel is called.
 *
 * @param requiredLocalSize the three sizes of {@code reqd_work_group_size}, or none
 */
public record KernelSignature(
    String name,
    List<KernelParameter> parameters,
    List<Integer> requiredLocalSize,
    KernelDeclaration declaration) {}
