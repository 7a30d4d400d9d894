/**
 * The devices of the system's OpenCL drivers, reached through the ICD loader with {@code
 * java.lang.foreign}. It makes only calls of OpenCL 1.2.
 */
@NullMarked
package dev.clove.driver;

import org.jspecify.annotations.NullMarked;
