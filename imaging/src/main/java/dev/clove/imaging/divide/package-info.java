/** One picture in bands of rows, for several devices or machines to share. It is no API. */
@NullMarked
package dev.clove.imaging.divide;

import org.jspecify.annotations.NullMarked;
