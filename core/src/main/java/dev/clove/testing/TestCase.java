package dev.clove.testing;

import dev.clove.Range;
import dev.clove.testing.Section.Entry;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A {@code [test]} section.
 *
 * @param kernel its name, unless the program's only kernel is meant
 * @param inputs by the index of their parameter, as are the {@code outputs}
 */
record TestCase(
    int line,
    String name,
    Optional<String> kernel,
    boolean expectFailure,
    Range range,
    SortedMap<Integer, TestArgument> inputs,
    SortedMap<Integer, TestArgument> outputs) {

  static TestCase of(Section own, Section config) {
    Section section = own.inheriting(config);
    Optional<String> kernel = section.value("kernel_name");
    var test =
        new TestCase(
            own.line(),
            own.value("name").or(() -> kernel).orElse("test"),
            kernel,
            section.flag("expect_test_fail"),
            range(section),
            arguments(own.all("arg_in"), false),
            arguments(own.all("arg_out"), true));
    test.checkSizes();
    return test;
  }

  /** The sizes past {@code dimensions} are ignored. Without that key, positive sizes count. */
  private static Range range(Section section) {
    long[] global = section.find("global_size").map(TestCase::numbers).orElse(new long[] {1});
    int dimensions = (int) Math.max(1, Arrays.stream(global).takeWhile(size -> size > 0).count());
    for (Entry entry : section.all("dimensions")) {
      if (!entry.value().matches("[123]")) {
        throw entry.wrong("expected 1, 2 or 3, not '" + entry.value() + "'");
      }
      dimensions = Integer.parseInt(entry.value());
    }
    try {
      Range range = Range.of(Arrays.copyOf(global, dimensions));
      long[] local = section.find("local_size").map(TestCase::numbers).orElse(new long[0]);
      long[] offset = section.find("global_offset").map(TestCase::numbers).orElse(new long[0]);
      return (local.length == 0 ? range : range.withLocal(Arrays.copyOf(local, dimensions)))
          .withOffset(Arrays.copyOf(offset, dimensions));
    } catch (IllegalArgumentException e) {
      throw new InvalidTestException(section.line(), String.valueOf(e.getMessage()));
    }
  }

  private static long[] numbers(Entry entry) {
    if (entry.value().equalsIgnoreCase("null")) {
      return new long[0];
    }
    if (!entry.value().matches("\\d{1,18}(\\s+\\d{1,18}){0,2}")) {
      throw entry.wrong("expected one to three numbers, not '" + entry.value() + "'");
    }
    return entry.words().stream().mapToLong(Long::parseLong).toArray();
  }

  private static SortedMap<Integer, TestArgument> arguments(List<Entry> entries, boolean expected) {
    SortedMap<Integer, TestArgument> arguments = new TreeMap<>();
    for (Entry entry : entries) {
      List<String> words = entry.words();
      if (words.isEmpty() || !words.getFirst().matches("\\d{1,6}")) {
        throw entry.wrong("expected the parameter's index first");
      }
      int index = Integer.parseInt(words.getFirst());
      if (arguments.containsKey(index)) {
        throw entry.wrong("argument " + index + " is given twice");
      }
      try {
        arguments.put(index, ArgumentParser.parse(index, words.subList(1, words.size()), expected));
      } catch (IllegalArgumentException | ArithmeticException e) {
        throw entry.wrong(String.valueOf(e.getMessage()));
      }
    }
    return arguments;
  }

  private void checkSizes() {
    for (Map.Entry<Integer, TestArgument> output : outputs.entrySet()) {
      TestArgument input = inputs.get(output.getKey());
      if (input != null && !layout(input).equals(layout(output.getValue()))) {
        throw new InvalidTestException(
            line,
            "argument %s goes in as %s but comes out as %s"
                .formatted(output.getKey(), layout(input), layout(output.getValue())));
      }
    }
  }

  private static String layout(TestArgument argument) {
    return switch (argument) {
      case TestArgument.OfBuffer buffer -> "a buffer of " + buffer.data().bytes() + " bytes";
      case TestArgument.OfImage image -> "an image of " + image.data().bytes() + " bytes";
      case TestArgument.OfNull _ -> "NULL";
      case TestArgument.OfValue _, TestArgument.OfSampler _ -> "a value";
    };
  }
}
