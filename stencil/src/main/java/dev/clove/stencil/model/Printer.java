package dev.clove.stencil.model;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the model in the text form. */
public final class Printer {
  private final List<String> indices;

  /** The range of each index, to be shown where it is an anchor; or none. */
  private final List<Slice> anchored;

  /**
   * A printer for terms in which the axes have these names, or invented ones that are not taken.
   */
  public Printer(List<String> names, Collection<String> taken) {
    this(names, taken, List.of());
  }

  private Printer(List<String> names, Collection<String> taken, List<Slice> anchored) {
    this.anchored = anchored;
    List<String> chosen = new ArrayList<>();
    for (int axis = 0; axis < Region.MAX_RANK; axis++) {
      String name = axis < names.size() ? names.get(axis) : "";
      if (name.isEmpty()) {
        name = String.valueOf("ijkl".charAt(axis));
        while (taken.contains(name) || names.contains(name)) {
          name += "_";
        }
      }
      chosen.add(name);
    }
    indices = chosen;
  }

  public static String print(Script script) {
    var text = new StringBuilder();
    script.boundaries().forEach(line -> text.append(print(line)).append('\n'));
    if (!script.init().isEmpty()) {
      text.append("init:\n");
      script.init().forEach(line -> text.append(print(line)).append('\n'));
      text.append("step:\n");
    }
    script.step().forEach(line -> text.append(print(line)).append('\n'));
    return text.toString();
  }

  public static String print(Line line) {
    return switch (line) {
      case Line.Swap swap -> "swap " + swap.first() + ", " + swap.second();
      case Line.Assign assign -> {
        var printer = new Printer(assign.region().indices(), line.names());
        String ranges = printer.ranges(assign.region(), assign.value());
        yield assign.target()
            + (ranges.isEmpty() ? "" : "[" + ranges + "]")
            + " = "
            + printer.print(assign.value());
      }
      case Line.Edges edges -> {
        var printer = new Printer(edges.indices(), line.names());
        String names = edges.named() ? edges.indices().toString() : printer.firstIndices(edges);
        yield edges.conditions().stream()
            .map(printer::ends)
            .collect(Collectors.joining(", ", "boundary " + edges.grid() + names + " = ", ""));
      }
    };
  }

  public String index(int axis) {
    return indices.get(axis);
  }

  private String ends(Ends ends) {
    return condition(ends.low())
        + (ends.low().equals(ends.high()) ? "" : " : " + condition(ends.high()));
  }

  private String condition(Condition condition) {
    var arguments = new StringJoiner(", ", "(", ")").setEmptyValue("");
    if (condition.kind() == Condition.Kind.DIRICHLET) {
      arguments.add(print(condition.value()));
    }
    if (condition.width() > 0) {
      arguments.add("width=" + condition.width());
    }
    return condition.kind().spelling() + arguments;
  }

  /** Of a whole grid, only the indices that the formula needs. */
  private String ranges(Region region, Term formula) {
    if (!region.isWhole()) {
      return ranges(region);
    }
    return formula.axes() == 0 ? "" : firstIndices(formula.axes());
  }

  /** Brackets, unless it is certain that borrowing indices from another line changes nothing. */
  private String firstIndices(Line.Edges edges) {
    int axes =
        edges.conditions().stream()
            .mapToInt(ends -> Math.max(ends.low().value().axes(), ends.high().value().axes()))
            .max()
            .orElse(0);
    boolean mayClash = edges.indices().isEmpty() && edges.names().size() > 1;
    return axes > 0 || mayClash ? "[" + firstIndices(axes) + "]" : "";
  }

  private String firstIndices(int axes) {
    return indices.stream().limit(axes).map(name -> name + ", ").collect(Collectors.joining())
        + "...";
  }

  public String ranges(Region region) {
    var boxes = new StringJoiner(" | ");
    for (List<Slice> box : region.boxes()) {
      boxes.add(
          IntStream.range(0, box.size())
              .mapToObj(axis -> range(region, axis, box.get(axis)))
              .collect(Collectors.joining(", ")));
    }
    return boxes + (region.mayBeEmpty() ? " | none" : "");
  }

  private String range(Region region, int axis, Slice slice) {
    boolean nameless = !region.indices().isEmpty() && region.indices().get(axis).isEmpty();
    return nameless
        ? slice.toString()
        : index(axis) + (slice instanceof Slice.Stated ? "=" + slice : "");
  }

  public String print(Term term) {
    return print(term, 0);
  }

  private String print(Term term, int least) {
    return switch (term) {
      case Term.Constant constant -> number(constant.value());
      case Term.Name name -> name.name();
      case Term.Index(int axis, boolean anchor) ->
          index(axis) + (anchor && !anchored.isEmpty() ? "=" + anchored.get(axis) : "");
      case Term.Read read -> read.grid() + "[" + list(read.subscripts()) + "]";
      case Term.Reduce reduce -> reduction(reduce);
      case Term.Apply(Operator operator, List<Term> operands) -> {
        int level = operator.precedence();
        String text;
        if (operator.isFunction()) {
          text = operator.spelling() + "(" + list(operands) + ")";
        } else if (operands.size() == 1) {
          text = operator.spelling() + print(operands.getFirst(), level + 1);
        } else {
          text = infix(operator, operands);
        }
        yield level < least ? "(" + text + ")" : text;
      }
    };
  }

  private String infix(Operator operator, List<Term> operands) {
    int level = operator.precedence();
    var text =
        new StringBuilder(print(operands.getFirst(), operator.isComparison() ? level + 1 : level));
    for (Term operand : operands.subList(1, operands.size())) {
      if (operator == Operator.ADD
          && operand instanceof Term.Apply negated
          && negated.operator() == Operator.NEGATE) {
        text.append(" - ").append(print(negated.operands().getFirst(), level + 1));
      } else {
        text.append(" " + operator.spelling() + " ").append(print(operand, level + 1));
      }
    }
    return text.toString();
  }

  /** Ranges that were written within reads stay there, since they are measured on those grids. */
  private static String reduction(Term.Reduce reduce) {
    Region region = reduce.region();
    List<String> taken = new Line.Assign("", region, reduce.body(), reduce.position()).names();
    boolean anchored =
        reduce.body().flatten().stream()
            .anyMatch(term -> term instanceof Term.Index index && index.anchor());
    var inner =
        new Printer(region.indices(), taken, anchored ? region.boxes().getFirst() : List.of());
    // Without a stated range, max(u[i], i) would be the greater of two values.
    boolean ambiguous =
        Operator.function(reduce.reducer().spelling()).isPresent()
            && !region.isWhole()
            && region.boxes().stream()
                .flatMap(List::stream)
                .allMatch(Slice.Inferred.class::isInstance);
    String ranges = anchored || ambiguous ? "" : inner.ranges(region, reduce.body());
    return "%s(%s%s)"
        .formatted(
            reduce.reducer().spelling(),
            inner.print(reduce.body()),
            ranges.isEmpty() ? "" : ", " + ranges);
  }

  private String list(List<Term> terms) {
    var list = new StringJoiner(", ");
    for (Term term : terms) {
      list.add(print(term));
    }
    return list.toString();
  }

  private static String number(double value) {
    if (!Double.isFinite(value)) {
      return "(" + number(Double.isNaN(value) ? 0 : Math.signum(value)) + " / 0)";
    }
    String text = Double.toString(value);
    return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
  }
}
