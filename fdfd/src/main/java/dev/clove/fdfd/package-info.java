/**
 * Solves (∇× μ⁻¹ ∇× − ω²ε) E = −iωJ on the Yee grid, with ε₀ = μ₀ = c = 1 and time going as
 * exp(+iωt), so that loss is Im ε &lt; 0.
 *
 * <p>A {@link dev.clove.fdfd.Problem} is a value that knows no device. A {@code Solver} runs one
 * Krylov iteration on a device, either over the matrix-free operator or over a sparse matrix.
 */
@NullMarked
package dev.clove.fdfd;

import org.jspecify.annotations.NullMarked;
