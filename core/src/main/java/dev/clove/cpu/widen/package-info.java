/**
 * Turns the code of one work-item into the code of a batch. Uniform values stay scalar, and only
 * divergent control flow takes masks. The scalar path is the same translation with one lane.
 */
@NullMarked
package dev.clove.cpu.widen;

import org.jspecify.annotations.NullMarked;
