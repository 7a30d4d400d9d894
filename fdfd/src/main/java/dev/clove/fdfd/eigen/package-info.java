/**
 * The eigenvalues of a sparse complex matrix on a plane that lie nearest to a given value:
 * Arnoldi's method on the shifted inverse, which nested dissection factorises. It serves the mode
 * solver.
 */
@NullMarked
package dev.clove.fdfd.eigen;

import org.jspecify.annotations.NullMarked;
