package dev.clove.compiler.parse;

import java.util.Set;

/** The reserved words, in their plain spelling. */
final class Keywords {
  static final Set<String> TYPES =
      Set.of(
          "void",
          "bool",
          "char",
          "short",
          "int",
          "long",
          "half",
          "float",
          "double",
          "signed",
          "unsigned");

  /** {@code __space} is the address space that a generic built-in is instantiated for. */
  static final Set<String> QUALIFIERS =
      Set.of(
          "const",
          "volatile",
          "restrict",
          "global",
          "local",
          "constant",
          "private",
          "__generic",
          "read_only",
          "write_only",
          "read_write",
          "__space");

  private static final Set<String> STORAGE =
      Set.of("typedef", "extern", "static", "auto", "register", "inline", "kernel", "_Noreturn");

  static final Set<String> OTHER_SPECIFIERS =
      Set.of(
          "struct",
          "union",
          "enum",
          "__typeof__",
          "__attribute__",
          "_Alignas",
          "_Complex",
          "_Atomic");

  private static final Set<String> OTHERS =
      Set.of(
          "if",
          "else",
          "while",
          "do",
          "for",
          "switch",
          "case",
          "default",
          "goto",
          "break",
          "continue",
          "return",
          "sizeof",
          "_Alignof",
          "vec_step",
          "_Static_assert",
          "__asm__",
          "_Generic");

  private Keywords() {}

  /** The plain spelling of a keyword that has several, or else the word itself. */
  static String plain(String word) {
    return switch (word) {
      case "__global",
          "__local",
          "__constant",
          "__private",
          "__kernel",
          "__read_only",
          "__write_only",
          "__read_write",
          "__const",
          "__volatile",
          "__restrict",
          "__inline",
          "__signed" ->
          word.substring(2);
      case "__const__", "__volatile__", "__restrict__", "__inline__", "__signed__" ->
          word.substring(2, word.length() - 2);
      case "_Bool" -> "bool";
      case "__alignof", "__alignof__" -> "_Alignof";
      case "__typeof" -> "__typeof__";
      case "__attribute" -> "__attribute__";
      case "__asm" -> "__asm__";
      default -> word;
    };
  }

  static boolean isSpecifier(String word) {
    return TYPES.contains(word)
        || QUALIFIERS.contains(word)
        || STORAGE.contains(word)
        || OTHER_SPECIFIERS.contains(word);
  }

  static boolean isReserved(String word) {
    return isSpecifier(word) || OTHERS.contains(word);
  }
}
