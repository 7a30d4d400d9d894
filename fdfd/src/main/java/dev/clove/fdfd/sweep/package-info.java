/**
 * From a scene to its spectrum. A {@link dev.clove.fdfd.sweep.Simulation} solves one wavelength at
 * a time, anywhere, and gives a small {@link dev.clove.fdfd.sweep.Response}. A {@link
 * dev.clove.fdfd.sweep.Spectrum} gathers and writes those, and a {@link dev.clove.fdfd.sweep.Sweep}
 * keeps them in a folder so that an interrupted run can go on.
 */
@NullMarked
package dev.clove.fdfd.sweep;

import org.jspecify.annotations.NullMarked;
