/**
 * The C99 preprocessor, with OpenCL's build options and predefined macros.
 *
 * <p>{@link dev.clove.compiler.preprocess.Preprocessor} takes lines from the lexer and obeys the
 * directives. The expander pulls the remaining tokens from it and replaces macros.
 */
@NullMarked
package dev.clove.compiler.preprocess;

import org.jspecify.annotations.NullMarked;
