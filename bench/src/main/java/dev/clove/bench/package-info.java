/** Times kernels on several devices in one run, and checks that their results agree. */
@NullMarked
package dev.clove.bench;

import org.jspecify.annotations.NullMarked;
