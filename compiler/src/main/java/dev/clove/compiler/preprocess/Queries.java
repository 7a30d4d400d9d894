package dev.clove.compiler.preprocess;

import dev.clove.compiler.preprocess.Token.Kind;
import dev.clove.compiler.source.Diagnostics;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The operators that only a condition has: {@code defined}, {@code __has_include} and its kin. */
record Queries(
    Macros macros, Expander expander, Predicate<List<Lexeme>> hasInclude, Diagnostics diagnostics) {
  private static final Set<String> NAMES =
      Set.of(
          "__has_include", "__has_attribute", "__has_builtin", "__has_feature", "__has_extension");

  private static final Set<String> ATTRIBUTES =
      Set.of(
          "aligned",
          "always_inline",
          "const",
          "noinline",
          "opencl_unroll_hint",
          "overloadable",
          "packed",
          "pure",
          "reqd_work_group_size",
          "unused",
          "vec_type_hint",
          "work_group_size_hint");

  private static final Set<String> BUILTINS =
      Set.of("__builtin_inff", "__builtin_nanf", "__builtin_huge_val");

  static boolean isQuery(String name) {
    return NAMES.contains(name);
  }

  /**
   * If the token starts a query, reads the rest of it and gives 1 or 0. Otherwise gives it back.
   */
  Lexeme answer(Lexeme token) {
    if (token.is("defined")) {
      return truth(token, defined(token));
    }
    if (!token.isName() || !isQuery(token.text())) {
      return token;
    }
    List<Lexeme> operand = operand(token);
    String name = Lexeme.spell(operand);
    return truth(
        token,
        switch (token.text()) {
          case "__has_include" -> !operand.isEmpty() && hasInclude.test(operand);
          case "__has_attribute" -> ATTRIBUTES.contains(name.replace("__", ""));
          case "__has_builtin" -> BUILTINS.contains(name);
          default -> false;
        });
  }

  private static Lexeme truth(Lexeme place, boolean value) {
    return place.replacedBy(Kind.NUMBER, value ? "1" : "0");
  }

  private boolean defined(Lexeme operator) {
    Lexeme first = expander.unexpanded();
    Lexeme name = first.is("(") ? expander.unexpanded() : first;
    if (!name.isName()) {
      diagnostics.error(operator.position(), "expected a macro name after 'defined'");
    } else if (first.is("(") && !expander.unexpanded().is(")")) {
      diagnostics.error(operator.position(), "missing ')' after 'defined'");
    }
    return macros.isDefined(name.text());
  }

  private List<Lexeme> operand(Lexeme operator) {
    List<Lexeme> operand = new ArrayList<>();
    Lexeme token = expander.unexpanded();
    if (token.is("(")) {
      for (token = expander.unexpanded(); !token.isEnd() && !token.is(")"); ) {
        operand.add(token);
        token = expander.unexpanded();
      }
    }
    if (operand.isEmpty() || token.isEnd()) {
      diagnostics.error(
          operator.position(),
          "expected an operand in parentheses after '" + operator.text() + "'");
      return List.of();
    }
    return operand;
  }
}
