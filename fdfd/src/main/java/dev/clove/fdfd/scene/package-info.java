/**
 * What is simulated: a {@link dev.clove.fdfd.scene.Scene} of shapes, sources, ports and monitors,
 * built in Java or read by {@link dev.clove.fdfd.scene.SceneFile}. All of it is immutable and
 * serialisable, and knows no device. Lengths are in nanometres and angles in degrees.
 */
@NullMarked
package dev.clove.fdfd.scene;

import org.jspecify.annotations.NullMarked;
