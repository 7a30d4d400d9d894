package dev.clove.compiler.parse;

import dev.clove.compiler.preprocess.Token;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Turns the pragmas that mean something into statements. Others are ignored, as C asks. */
final class Pragmas {
  /** Extensions that are always on, or that only unlock what OpenCL 1.2 has anyway. */
  private static final Set<String> EXTENSIONS =
      Set.of(
          "all",
          "cl_khr_fp64",
          "cl_khr_byte_addressable_store",
          "cl_khr_global_int32_base_atomics",
          "cl_khr_global_int32_extended_atomics",
          "cl_khr_local_int32_base_atomics",
          "cl_khr_local_int32_extended_atomics",
          "cl_khr_int64_base_atomics",
          "cl_khr_int64_extended_atomics",
          "cl_khr_3d_image_writes",
          "cl_amd_fp64",
          "cl_amd_printf",
          "cl_intel_printf");

  private Pragmas() {}

  static void parse(Token pragma, List<Statement> items) {
    List<String> words = List.of(pragma.text().split(" ", -1));
    Position position = pragma.position();
    String second = words.size() > 1 ? words.get(1) : "";
    switch (words.getFirst()) {
      case "unroll" -> items.add(unroll(words.subList(1, words.size()), position));
      case "nounroll" -> items.add(unroll(List.of("1"), position));
      case "pack" -> items.add(pack(words));
      case "OPENCL", "STDC" -> {
        if (second.equals("FP_CONTRACT")) {
          items.add(contract(words.getLast(), position));
        } else if (second.equals("EXTENSION")) {
          extension(words, position, items);
        }
      }
      default -> {}
    }
  }

  private static Statement pack(List<String> words) {
    int bytes = 0;
    for (int size = 1; size <= 16; size *= 2) {
      bytes = words.contains(Integer.toString(size)) ? size : bytes;
    }
    return new Statement.Pack(words.contains("push"), words.contains("pop"), bytes);
  }

  private static Statement contract(String state, Position position) {
    return switch (state) {
      case "ON", "DEFAULT" -> new Statement.Contract(true);
      case "OFF" -> new Statement.Contract(false);
      default -> warning(position, "expected 'ON' or 'OFF' or 'DEFAULT' in pragma");
    };
  }

  private static void extension(List<String> words, Position position, List<Statement> items) {
    if (words.size() != 5 || !words.get(3).equals(":")) {
      items.add(warning(position, "expected 'NAME : enable' or 'NAME : disable' - ignoring"));
      return;
    }
    String name = words.get(2);
    boolean disables = words.get(4).equals("disable");
    if (name.equals("cl_khr_fp16") || (name.equals("all") && disables)) {
      items.add(
          disables || words.get(4).equals("enable")
              ? new Statement.HalfArithmetic(!disables)
              : warning(position, "expected 'enable' or 'disable' - ignoring"));
    } else if (!EXTENSIONS.contains(name) && !disables) {
      items.add(warning(position, "unsupported OpenCL extension '" + name + "' - ignoring"));
    }
  }

  private static Statement unroll(List<String> count, Position position) {
    if (count.isEmpty()) {
      return new Statement.Unroll(null, position);
    }
    List<Token> tokens = new ArrayList<>();
    for (String word : count) {
      char first = word.isEmpty() ? ' ' : word.charAt(0);
      Token.Kind kind =
          Character.isJavaIdentifierStart(first) ? Token.Kind.IDENTIFIER : Token.Kind.PUNCTUATOR;
      tokens.add(new Token(Character.isDigit(first) ? Token.Kind.NUMBER : kind, word, position));
    }
    tokens.add(new Token(Token.Kind.END, "", position));
    try {
      return new Statement.Unroll(new Parser(tokens, Set.of()).expressions.conditional(), position);
    } catch (SyntaxError _) {
      return warning(position, "expected a count after '#pragma unroll' - ignoring");
    }
  }

  private static Statement warning(Position position, String message) {
    return new Statement.Problem(false, position, message, Set.of());
  }
}
