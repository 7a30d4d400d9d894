/**
 * A scene on the Yee grid. {@link dev.clove.fdfd.yee.Layout} lays out the cells and finds the
 * surfaces, {@link dev.clove.fdfd.yee.Raster} averages the materials, and {@link
 * dev.clove.fdfd.yee.Experiment} makes one wavelength's currents and reads its monitors. Sources
 * and monitors use the solver's own differences, so they are exact on the grid and not only in its
 * limit.
 */
@NullMarked
package dev.clove.fdfd.yee;

import org.jspecify.annotations.NullMarked;
