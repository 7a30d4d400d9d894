/**
 * Arrays in host memory, and the files that hold them: {@link dev.clove.formats.Npy} for NumPy's
 * format and {@link dev.clove.formats.Pictures} for PNG, JPEG and TIFF, which {@link
 * dev.clove.formats.PictureReader} and {@link dev.clove.formats.PictureWriter} move in bands of
 * rows. {@link dev.clove.formats.HeatMap} and {@link dev.clove.formats.Plot} draw numbers. Every
 * file is written through {@link dev.clove.formats.OutputFile}, so it appears whole or not at all.
 */
@NullMarked
package dev.clove.formats;

import org.jspecify.annotations.NullMarked;
