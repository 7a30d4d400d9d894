package dev.clove.stencil.model;

import java.io.Serial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The serialised form of a {@link Term.Apply}. As a tree it would take kilobytes of stack a level.
 *
 * @param words terms, and after its operands each {@link Operation}
 */
record Postfix(List<Serializable> words) implements Serializable {
  private record Operation(Operator operator, int operands) implements Serializable {}

  static Postfix of(Term term) {
    List<Serializable> words = new ArrayList<>();
    write(term, words);
    return new Postfix(words);
  }

  private static void write(Term term, List<Serializable> words) {
    if (term instanceof Term.Apply(Operator operator, List<Term> operands)) {
      for (Term operand : operands) {
        write(operand, words);
      }
      words.add(new Operation(operator, operands.size()));
    } else {
      words.add(term);
    }
  }

  @Serial
  private Object readResolve() {
    List<Term> stack = new ArrayList<>();
    for (Serializable word : words) {
      if (word instanceof Operation(Operator operator, int count)) {
        List<Term> operands = stack.subList(stack.size() - count, stack.size());
        var applied = new Term.Apply(operator, operands);
        operands.clear();
        stack.add(applied);
      } else {
        stack.add((Term) word);
      }
    }
    return stack.getFirst();
  }
}
