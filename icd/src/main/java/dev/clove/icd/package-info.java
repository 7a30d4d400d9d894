/**
 * The OpenCL 1.2 host API over Clove's built-in devices, as an installable client driver.
 *
 * <p>{@link dev.clove.icd.Icd} builds the C shim that the system's loader opens. The shim passes
 * each call to {@code Entry}, and {@code Dispatcher} hands it to the class of its noun, which reads
 * the arguments from a {@code Call} in the order of the C prototype.
 */
@NullMarked
package dev.clove.icd;

import org.jspecify.annotations.NullMarked;
