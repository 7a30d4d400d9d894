/** Image graphs in tasks: whole files in groups, or one picture in bands. */
@NullMarked
package dev.clove.spark.internal.image;

import org.jspecify.annotations.NullMarked;
