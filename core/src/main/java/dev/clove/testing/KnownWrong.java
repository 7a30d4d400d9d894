package dev.clove.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Tests whose expectations have been shown to be wrong, each with the reason. */
record KnownWrong(List<Item> items) {
  static final KnownWrong NONE = new KnownWrong(List.of());

  /** An empty {@code test} stands for every test in the file. */
  record Item(Path file, String test, String reason) {}

  static KnownWrong read(Path list) throws IOException {
    List<Item> items = new ArrayList<>();
    List<String> lines = Section.text(list).lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) {
        continue;
      }
      List<String> parts = List.of(lines.get(i).split("\\s*::\\s*", 3));
      if (parts.size() < 2 || parts.contains("")) {
        throw new IOException(
            "%s:%s: expected 'FILE :: REASON' or 'FILE :: TEST :: REASON'".formatted(list, i + 1));
      }
      items.add(
          new Item(
              Path.of(parts.getFirst()).normalize(),
              parts.size() == 3 ? parts.get(1) : "",
              parts.getLast()));
    }
    return new KnownWrong(List.copyOf(items));
  }

  /** Turns the failure of a listed test into a skip. */
  TestResult excuse(TestResult result) {
    if (result.status() == TestResult.Status.PASSED
        || result.status() == TestResult.Status.SKIPPED) {
      return result;
    }
    Path file = result.file().toAbsolutePath().normalize();
    return items.stream()
        .filter(item -> file.endsWith(item.file()))
        .filter(item -> item.test().isEmpty() || item.test().equals(result.name()))
        .findFirst()
        .map(
            item ->
                new TestResult(
                    result.file(),
                    result.line(),
                    result.name(),
                    TestResult.Status.SKIPPED,
                    "known to be wrong: " + item.reason()))
        .orElse(result);
  }
}
