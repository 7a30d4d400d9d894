package dev.clove.compiler.preprocess;

import dev.clove.compiler.source.Position;

/**
 * A token that has come through the preprocessor.
 *
 * @param position where it was written, or the macro's use if it comes from a macro's body
 */
public record Token(Kind kind, String text, Position position) {
  /** The kinds of preprocessing token. */
  public enum Kind {
    /** A name or a keyword. */
    IDENTIFIER,
    /** A preprocessing number, which need not be a valid constant. */
    NUMBER,
    /** A character constant with its quotes, its escapes undecoded. */
    CHARACTER,
    /** A string literal with its quotes, its escapes undecoded. */
    STRING,
    /** A punctuator. A digraph is spelt as what it stands for. */
    PUNCTUATOR,
    /**
     * A whole pragma, less the word itself: its tokens joined by single spaces. Macros are expanded
     * unless it starts with {@code OPENCL} or {@code STDC}.
     */
    PRAGMA,
    /** A character that starts no token. */
    OTHER,
    /** The end of the source. */
    END
  }
}
