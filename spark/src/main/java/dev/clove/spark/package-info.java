/**
 * Kernels, images, sweeps and stencils as jobs on Apache Spark. This package is the module's whole
 * API.
 */
@NullMarked
package dev.clove.spark;

import org.jspecify.annotations.NullMarked;
