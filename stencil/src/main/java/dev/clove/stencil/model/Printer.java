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

  /**
   * A printer for terms in which the axes have these names, or invented ones that are not taken.
   */
  public Printer(List<String> names, Collection<String> taken) {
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
        String ranges =
            assign.region().isWhole() ? "" : "[" + printer.ranges(assign.region()) + "]";
        yield assign.target() + ranges + " = " + printer.print(assign.value());
      }
      case Line.Edges edges -> {
        var printer = new Printer(edges.indices(), line.names());
        String names = edges.indices().isEmpty() ? "" : edges.indices().toString();
        yield edges.conditions().stream()
            .map(printer::condition)
            .collect(Collectors.joining(", ", "boundary " + edges.grid() + names + " = ", ""));
      }
    };
  }

  public String index(int axis) {
    return indices.get(axis);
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

  public String ranges(Region region) {
    var boxes = new StringJoiner(" | ");
    for (List<Slice> box : region.boxes()) {
      boxes.add(
          IntStream.range(0, box.size())
              .mapToObj(
                  axis ->
                      index(axis)
                          + (box.get(axis) instanceof Slice.Stated slice ? "=" + slice : ""))
              .collect(Collectors.joining(", ")));
    }
    return boxes.toString();
  }

  public String print(Term term) {
    return print(term, 0);
  }

  private String print(Term term, int least) {
    return switch (term) {
      case Term.Constant constant -> number(constant.value());
      case Term.Name name -> name.name();
      case Term.Index index -> index(index.axis());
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
          String left = print(operands.get(0), operator.isComparison() ? level + 1 : level);
          text = left + " " + operator.spelling() + " " + print(operands.get(1), level + 1);
        }
        yield level < least ? "(" + text + ")" : text;
      }
    };
  }

  private static String reduction(Term.Reduce reduce) {
    Region region = reduce.region();
    List<String> taken = new Line.Assign("", region, reduce.body(), reduce.position()).names();
    var inner = new Printer(region.indices(), taken);
    String ranges = region.isWhole() ? "" : ", " + inner.ranges(region);
    return reduce.reducer().spelling() + "(" + inner.print(reduce.body()) + ranges + ")";
  }

  private String list(List<Term> terms) {
    return terms.stream().map(this::print).collect(Collectors.joining(", "));
  }

  private static String number(double value) {
    if (!Double.isFinite(value)) {
      return "(" + number(Double.isNaN(value) ? 0 : Math.signum(value)) + " / 0)";
    }
    String text = Double.toString(value);
    return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
  }
}
