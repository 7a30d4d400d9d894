package dev.clove.testing;

import dev.clove.testing.Section.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A file of tests: the program that they share, what it needs, and the tests themselves. */
record TestFile(
    Path path,
    String name,
    Path source,
    String buildOptions,
    boolean expectBuildFailure,
    Requirements requirements,
    List<TestCase> tests) {
  private static final Set<String> CONFIG_KEYS =
      keys(
          "clc_version_min",
          "clc_version_max",
          "platform_regex",
          "device_regex",
          "require_platform_extensions",
          "require_device_extensions",
          "need_image_support",
          "build_options",
          "expect_build_fail",
          "program_source_file");
  private static final Set<String> TEST_KEYS = keys("arg_in", "arg_out");

  private static Set<String> keys(String... own) {
    Stream<String> shared =
        Stream.of(
            "name",
            "kernel_name",
            "expect_test_fail",
            "dimensions",
            "global_size",
            "local_size",
            "global_offset");
    return Stream.concat(shared, Stream.of(own)).collect(Collectors.toUnmodifiableSet());
  }

  static TestFile read(Path path) throws IOException {
    List<Section> sections = Section.read(path);
    boolean configured = sections.getFirst().heading().equals("config");
    Section config = configured ? sections.getFirst() : new Section("config", 0, List.of());
    config.allowOnly(CONFIG_KEYS);
    List<Section> tests = sections.subList(configured ? 1 : 0, sections.size());
    for (Section test : tests) {
      if (!test.heading().equals("test")) {
        throw new InvalidTestException(
            test.line(), "only [test] may stand here, not [" + test.heading() + "]");
      }
      test.allowOnly(TEST_KEYS);
    }
    return new TestFile(
        path,
        config.value("name").orElse("build"),
        source(path, config),
        config.value("build_options").orElse(""),
        config.flag("expect_build_fail"),
        Requirements.of(config),
        tests.stream().map(test -> TestCase.of(test, config)).toList());
  }

  private static Path source(Path path, Section config) {
    Entry entry = config.find("program_source_file").orElse(null);
    if (entry == null) {
      if (Section.isBare(path)) {
        throw new InvalidTestException(config.line(), "[config] needs a program_source_file");
      }
      return path;
    }
    Path source;
    try {
      source = path.resolveSibling(entry.value().replaceFirst("^\"(.*)\"$", "$1"));
    } catch (InvalidPathException e) {
      throw entry.wrong(e.getReason());
    }
    if (!Files.isRegularFile(source)) {
      throw entry.wrong("there is no file " + source);
    }
    return source;
  }
}
