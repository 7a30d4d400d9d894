package dev.clove.compiler;

import dev.clove.compiler.source.Diagnostic;
import java.util.List;

/**
 * What the front end makes of one source text.
 *
 * @param kernels in the order of their definitions
 * @param usesDoubles whether the source needs a device with double precision
 */
public record Compilation(
    List<KernelCode> kernels, List<Diagnostic> warnings, boolean usesDoubles) {}
