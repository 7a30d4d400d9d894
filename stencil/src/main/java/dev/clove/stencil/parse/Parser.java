package dev.clove.stencil.parse;

import dev.clove.stencil.StencilException;
import dev.clove.stencil.model.Condition;
import dev.clove.stencil.model.Ends;
import dev.clove.stencil.model.Line;
import dev.clove.stencil.model.Operator;
import dev.clove.stencil.model.Position;
import dev.clove.stencil.model.Region;
import dev.clove.stencil.model.Script;
import dev.clove.stencil.model.Slice;
import dev.clove.stencil.model.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Parses the lines of a stencil. */
public final class Parser {
  private static final List<String> USUAL_INDICES = List.of("i", "j", "k", "l");

  private final Tokens tokens;
  private final RangeParser ranges;
  private final List<Line.Edges> boundaries = new ArrayList<>();

  /** Where the boundaries stand that have no brackets. */
  private final Set<Position> borrowers = new HashSet<>();

  private final List<Line> init = new ArrayList<>();
  private final List<Line> step = new ArrayList<>();
  private List<Line> section = step;

  private Parser(String source, String text) {
    tokens = new Tokens(source, text);
    ranges = new RangeParser(tokens);
  }

  // script = (line END)*
  public static Script script(String source, String text) {
    var parser = new Parser(source, text);
    while (!parser.tokens.isDone()) {
      parser.line();
    }
    if (parser.boundaries.isEmpty() && parser.init.isEmpty() && parser.step.isEmpty()) {
      throw new StencilException(source, 1, 1, "there is no assignment");
    }
    return new Script(
        source,
        parser.boundaries.stream().map(parser::withIndices).toList(),
        parser.init,
        parser.step);
  }

  /** Parses what stands between the brackets of a left side. */
  public static Region region(String text) {
    var parser = new Parser("'" + text + "'", text);
    Region region = parser.ranges.region(Slice.ALL);
    parser.tokens.expect(Tokens.Kind.END, "',' or '|'");
    return region;
  }

  // line = ("init" | "step") ":" | "swap" NAME "," NAME | "boundary" edges | assignment
  private void line() {
    if (tokens.peek().kind() == Tokens.Kind.END) {
      tokens.take();
      return;
    }
    Tokens.Token first =
        tokens.expect(Tokens.Kind.NAME, "an assignment such as v[i=1:-1] = u[i-1]");
    if (tokens.accept(":")) {
      section =
          switch (first.text()) {
            case "init" -> init;
            case "step" -> step;
            default ->
                throw tokens.error(
                    first.position(), "the headings are 'init:' and 'step:', not " + first);
          };
      return;
    }
    boolean keyword = tokens.peek().kind() == Tokens.Kind.NAME;
    if (keyword && first.text().equals("swap")) {
      String one = tokens.take().text();
      tokens.expect(",");
      section.add(
          new Line.Swap(one, tokens.expect(Tokens.Kind.NAME, "a grid").text(), first.position()));
    } else if (keyword && first.text().equals("boundary")) {
      boundaries.add(edges());
    } else {
      section.add(assignment(first));
    }
    tokens.expect(Tokens.Kind.END, "an operator or the end of the line");
  }

  // assignment = NAME ("[" region "]")? ("=" | "+=" | "-=" | "*=" | "/=") term
  private Line assignment(Tokens.Token target) {
    Region region = Region.WHOLE;
    if (tokens.accept("[")) {
      region = ranges.region(Slice.ALL);
      tokens.expect("]");
    }
    Optional<Operator> update = Optional.empty();
    if (tokens.peek().text().matches("[-+*/]=")) {
      update = Operator.infix(tokens.take().text().substring(0, 1));
    } else {
      tokens.expect("=");
    }
    Term value = new TermParser(tokens, region).term().withIndices(region.indices());
    if (update.isPresent()) {
      value = Term.apply(update.get(), new Term.Name(target.text(), target.position()), value);
    }
    boolean reduces = value.flatten().stream().anyMatch(Term.Reduce.class::isInstance);
    return new Line.Assign(
        target.text(), reduces ? Region.WHOLE : region, value, target.position());
  }

  // edges = NAME ("[" (NAME ",")* (NAME | "...") "]")? "=" ends ("," ends)*
  private Line.Edges edges() {
    Tokens.Token grid = tokens.take();
    List<String> indices = new ArrayList<>();
    boolean named = false;
    if (!tokens.accept("[")) {
      borrowers.add(grid.position());
    } else if (ranges.isOfAnyRank()) {
      indices.addAll(ranges.ofAnyRank().indices());
      tokens.expect("]");
    } else {
      named = true;
      do {
        indices.add(ranges.newIndex(indices));
      } while (indices.size() < Region.MAX_RANK && tokens.accept(","));
      tokens.expect("]");
    }
    tokens.expect("=");
    List<Ends> conditions = new ArrayList<>();
    do {
      conditions.add(ends());
    } while (tokens.accept(","));
    return new Line.Edges(grid.text(), indices, named, conditions, grid.position());
  }

  // ends = condition (":" condition)?
  private Ends ends() {
    Position position = tokens.peek().position();
    Condition low = condition();
    Condition high = tokens.accept(":") ? condition() : low;
    try {
      return new Ends(low, high);
    } catch (IllegalArgumentException wrong) {
      throw tokens.error(position, String.valueOf(wrong.getMessage()));
    }
  }

  // condition = ("periodic" | "neumann") ("(" width ")")? | "dirichlet" "(" term ("," width)? ")"
  private Condition condition() {
    Condition.Kind kind =
        Arrays.stream(Condition.Kind.values())
            .filter(each -> each.spelling().equalsIgnoreCase(tokens.peek().text()))
            .findFirst()
            .orElseThrow(() -> tokens.expected("periodic, neumann or dirichlet(VALUE)"));
    tokens.take();
    Condition condition = Condition.of(kind);
    if (kind == Condition.Kind.DIRICHLET) {
      tokens.expect("(");
      condition = new Condition(kind, new TermParser(tokens, Region.WHOLE).term(), 0);
      condition = tokens.accept(",") ? condition.withWidth(width()) : condition;
      tokens.expect(")");
    } else if (tokens.accept("(")) {
      condition = condition.withWidth(width());
      tokens.expect(")");
    }
    return condition;
  }

  // width = "width" "=" integer
  private int width() {
    tokens.expect("width");
    tokens.expect("=");
    Position position = tokens.peek().position();
    long width = ranges.integer();
    if (width < 1 || width > Integer.MAX_VALUE) {
      throw tokens.error(position, "a boundary cannot be " + width + " cells wide");
    }
    return (int) width;
  }

  /**
   * A boundary that names no indices borrows them, by preference from a line that sets its grid.
   */
  private Line.Edges withIndices(Line.Edges edges) {
    List<String> indices = edges.indices();
    if (borrowers.contains(edges.position())) {
      indices =
          Stream.concat(init.stream(), step.stream())
              .flatMap(
                  line -> line instanceof Line.Assign assign ? Stream.of(assign) : Stream.empty())
              .sorted(Comparator.comparing(assign -> !assign.target().equals(edges.grid())))
              .map(assign -> assign.region().indices())
              .filter(names -> !names.isEmpty() && !names.contains(""))
              .findFirst()
              .orElse(USUAL_INDICES);
    }
    List<Ends> conditions = new ArrayList<>();
    for (Ends ends : edges.conditions()) {
      conditions.add(ends.withIndices(indices));
    }
    return new Line.Edges(edges.grid(), indices, edges.named(), conditions, edges.position());
  }
}
