package dev.clove.fdfd;

import dev.clove.formats.HostArray;

/**
 * The last vector of a solve with a {@link SparseMatrix}, whether or not it converged.
 *
 * @param x the vector, as {@code complex128}
 * @param convergence how the solve went
 */
public record SparseSolution(HostArray x, Convergence convergence) {}
