package dev.clove.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Source text as a tree that knows how it may be simplified. Whatever keeps a construct well
 * defined stands in its template, so no simplification can take it away.
 *
 * @param template text in which {@code @0}, {@code @1} and so on stand for the parts
 * @param sort code of one sort is interchangeable; null if nothing within can take its place
 * @param simplest text that can take its place, or null
 */
record Code(String template, List<Code> parts, Object sort, String simplest) {
  private static final Pattern PART = Pattern.compile("@(\\d+)");
  private static final String STATEMENT = "statement";

  /** Text of which only the parts can change. */
  static Code fixed(String template, Code... parts) {
    return new Code(template, List.of(parts), null, null);
  }

  /** An expression that may have any value of its type. Each {@code $} is the type's name. */
  static Code value(Type type, String template, Code... parts) {
    return new Code(
        template.replace("$", type.toString()), List.of(parts), type, "((" + type + ")1)");
  }

  /** An expression that is only tested against zero. */
  static Code condition(String template, Code... parts) {
    return new Code(template, List.of(parts), "condition", "1");
  }

  /** A statement that can go, or give way to one within it. */
  static Code statement(String template, Code... parts) {
    return new Code(template + "\n", List.of(parts), STATEMENT, "");
  }

  /** A statement or definition that can go, but whose parts mean nothing outside it. */
  static Code unit(String template, Code... parts) {
    return new Code(template + "\n", List.of(parts), null, "");
  }

  static Code sequence(List<Code> statements) {
    return new Code(joined("", statements).template, statements, STATEMENT, "");
  }

  static Code joined(String separator, List<Code> parts) {
    String template =
        IntStream.range(0, parts.size())
            .mapToObj(i -> "@" + i)
            .collect(Collectors.joining(separator));
    return new Code(template, parts, null, null);
  }

  /** What may take this code's place, the simplest first. */
  List<Code> alternatives() {
    Stream<Code> least = Stream.ofNullable(simplest).map(Code::fixed);
    Stream<Code> inner = sort == null ? Stream.empty() : nearest(sort);
    int length = toString().length();
    return Stream.concat(least, inner).filter(code -> code.toString().length() < length).toList();
  }

  private Stream<Code> nearest(Object wanted) {
    return parts.stream()
        .flatMap(part -> wanted.equals(part.sort) ? Stream.of(part) : part.nearest(wanted));
  }

  Code withPart(int index, Code part) {
    var changed = new ArrayList<>(parts);
    changed.set(index, part);
    return new Code(template, changed, sort, simplest);
  }

  @Override
  public String toString() {
    return PART.matcher(template)
        .replaceAll(
            part ->
                Matcher.quoteReplacement(parts.get(Integer.parseInt(part.group(1))).toString()));
  }
}
