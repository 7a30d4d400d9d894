package dev.clove.stencil.parse;

import dev.clove.stencil.StencilException;
import dev.clove.stencil.model.Operator;
import dev.clove.stencil.model.Position;
import dev.clove.stencil.model.Reducer;
import dev.clove.stencil.model.Region;
import dev.clove.stencil.model.Slice;
import dev.clove.stencil.model.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses the formulas of one line. */
final class TermParser {
  /** The most terms that chained comparisons may repeat. Nesting them doubles the count. */
  private static final int MOST_REPEATED = 100_000;

  private final Tokens tokens;
  private final RangeParser ranges;

  /** The ranges on the left side, which a reduction takes if it has none of its own. */
  private final Region left;

  /** Inside a reduction, its indices in the order in which subscripts bring them up. */
  private @Nullable Map<String, Slice> free;

  private int subscripts;
  private int openBrackets;
  private int openOperators;
  private int repeated;

  TermParser(Tokens tokens, Region left) {
    this.tokens = tokens;
    this.ranges = new RangeParser(tokens);
    this.left = left;
  }

  // term = binary ("?" term ":" term)?
  Term term() {
    limit(openBrackets++);
    Term term = binary(1);
    if (tokens.accept("?")) {
      Term chosen = term();
      tokens.expect(":");
      term = Term.apply(Operator.WHERE, term, chosen, term());
    }
    openBrackets--;
    return checked(term);
  }

  // binary = unary (INFIX binary)*, where a < b < c means a < b && b < c
  private Term binary(int least) {
    Term term = unary();
    int length = 1;
    Term compared = null;
    for (Operator operator = infix();
        operator != null && operator.precedence() >= least;
        operator = infix()) {
      if (++length > Term.LONGEST) {
        throw tooLarge();
      }
      tokens.take();
      limit(openOperators++);
      Term right = binary(operator.precedence() + 1);
      openOperators--;
      if (compared != null && operator.isComparison()) {
        repeat(compared);
      }
      term =
          compared != null && operator.isComparison()
              ? Term.apply(Operator.AND, term, Term.apply(operator, compared, right))
              : Term.apply(operator, term, right);
      compared = operator.isComparison() ? right : null;
    }
    return term;
  }

  private void repeat(Term middle) {
    repeated += checked(middle).flatten().size();
    if (repeated > MOST_REPEATED) {
      throw tokens.error(
          tokens.peek().position(),
          "these chained comparisons repeat more than the limit of " + MOST_REPEATED + " terms");
    }
  }

  private @Nullable Operator infix() {
    return switch (tokens.peek().text()) {
      case "and" -> Operator.AND;
      case "or" -> Operator.OR;
      case String symbol -> Operator.infix(symbol).orElse(null);
    };
  }

  // unary = ("-" | "+" | "!") unary | primary (("**" | "^") unary)?
  private Term unary() {
    if (tokens.accept("-")) {
      return Term.apply(Operator.NEGATE, operand());
    }
    if (tokens.accept("!")) {
      return Term.apply(Operator.NOT, operand());
    }
    if (tokens.accept("+")) {
      return operand();
    }
    Term base = primary();
    return tokens.accept("**") || tokens.accept("^")
        ? Term.apply(Operator.POW, base, operand())
        : base;
  }

  private Term operand() {
    limit(openOperators++);
    Term term = unary();
    openOperators--;
    return term;
  }

  // primary = NUMBER | "(" term ")" | NAME | read | call
  private Term primary() {
    if (tokens.peek().kind() == Tokens.Kind.NUMBER) {
      Tokens.Token number = tokens.take();
      double value = Double.parseDouble(number.text());
      if (Double.isInfinite(value)) {
        throw tokens.error(number.position(), number + " is too large");
      }
      return new Term.Constant(value);
    }
    if (tokens.accept("(")) {
      Term term = term();
      tokens.expect(")");
      return term;
    }
    Tokens.Token name = tokens.expect(Tokens.Kind.NAME, "a value");
    if (tokens.accept("[")) {
      return read(name);
    }
    if (tokens.accept("(")) {
      return call(name);
    }
    if (free != null && subscripts > 0) {
      free.putIfAbsent(name.text(), new Slice.Inferred());
    }
    return new Term.Name(name.text(), name.position());
  }

  // read = NAME "[" subscript ("," subscript)* "]"
  private Term read(Tokens.Token grid) {
    List<Term> terms = new ArrayList<>();
    subscripts++;
    do {
      terms.add(subscript());
    } while (tokens.accept(","));
    subscripts--;
    tokens.expect("]");
    if (tokens.at("[")) {
      throw tokens.error(
          tokens.peek().position(),
          "subscripts share one pair of brackets, as in " + grid.text() + "[i, j]");
    }
    return new Term.Read(grid.text(), terms, grid.position());
  }

  // subscript = term | NAME "=" slice
  private Term subscript() {
    Tokens.Token first = tokens.peek();
    if (free != null && first.kind() == Tokens.Kind.NAME && tokens.peek(1).text().equals("=")) {
      tokens.take();
      tokens.take();
      Slice slice = ranges.slice();
      if (free.put(first.text(), slice) instanceof Slice.Stated earlier && !earlier.equals(slice)) {
        throw tokens.error(first.position(), "the index " + first + " has two ranges");
      }
      return new Term.Index(List.copyOf(free.keySet()).indexOf(first.text()), true);
    }
    Term term = tokens.at(":") ? null : term();
    if (term == null || tokens.at(":") || tokens.at("=")) {
      throw tokens.error(
          first.position(),
          "a read takes indices, not ranges, as in v[i=1:-1] = u[i-1] or e = sum(u[i=1:-1])");
    }
    return term;
  }

  // call = NAME "(" term ("," term)* ")"
  private Term call(Tokens.Token name) {
    Optional<Reducer> reducer = Reducer.named(name.text());
    Optional<Operator> function = Operator.function(name.text());
    if (reducer.isPresent() && (function.isEmpty() || !hasSecondOperand())) {
      return reduction(reducer.get(), name.position());
    }
    Operator operator =
        function.orElseThrow(
            () ->
                tokens.error(
                    name.position(),
                    "there is no function %s; a grid is read as %s[...], and the functions are %s"
                        .formatted(name, name.text(), Operator.functions())));
    List<Term> operands = new ArrayList<>();
    do {
      operands.add(term());
    } while (tokens.accept(","));
    tokens.expect(")");
    if (!operator.takes(operands.size())) {
      throw tokens.error(
          name.position(),
          "%s takes %s, not %s".formatted(name, operator.arguments(), operands.size()));
    }
    return Term.apply(operator, operands.toArray(Term[]::new));
  }

  /** Tells {@code max(a, b)} from the reductions {@code max(a)} and {@code max(a, i=1:-1)}. */
  private boolean hasSecondOperand() {
    boolean comma = false;
    for (int ahead = 0, level = 0; level >= 0; ahead++) {
      switch (tokens.peek(ahead).text()) {
        case "(", "[" -> level++;
        case ")", "]" -> level--;
        case "," -> comma |= level == 0;
        case "=", "..." -> {
          if (level == 0) {
            return false;
          }
        }
        default -> {}
      }
    }
    return comma;
  }

  // reduction = NAME "(" term ("," region)? ")"
  private Term reduction(Reducer reducer, Position position) {
    if (free != null) {
      throw tokens.error(
          position, "a reduction cannot hold another: give the inner one a line of its own");
    }
    Map<String, Slice> found = new LinkedHashMap<>();
    free = found;
    Term body = term();
    free = null;
    Region region = tokens.accept(",") ? ranges.region(new Slice.Inferred()) : left;
    tokens.expect(")");
    if (region.equals(Region.WHOLE) && !found.isEmpty()) {
      if (found.size() > Region.MAX_RANK) {
        throw tokens.error(
            position,
            "a reduction has at most " + Region.MAX_RANK + " indices, not " + found.keySet());
      }
      region = new Region(List.copyOf(found.keySet()), List.of(List.copyOf(found.values())), false);
    } else if (found.values().stream().anyMatch(Slice.Stated.class::isInstance)) {
      throw tokens.error(position, "this reduction's ranges are given in two places");
    }
    return new Term.Reduce(reducer, body.withIndices(region.indices()), region, position);
  }

  /** Stops the parser's own recursion, before there is a term to be {@link #checked}. */
  private void limit(int levels) {
    if (levels > Term.DEEPEST) {
      throw tooLarge();
    }
  }

  private Term checked(Term term) {
    if (!term.fits()) {
      throw tooLarge();
    }
    return term;
  }

  private StencilException tooLarge() {
    return tokens.error(tokens.peek().position(), Term.LIMITS);
  }
}
