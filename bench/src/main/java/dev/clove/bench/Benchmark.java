package dev.clove.bench;

import java.util.List;

/** A case of a suite, which a caller asks for by name. */
interface Benchmark {
  String name();

  static <T extends Benchmark> T named(String name, List<T> cases) {
    for (T each : cases) {
      if (each.name().equals(name)) {
        return each;
      }
    }
    throw new IllegalArgumentException(
        "there is no benchmark '" + name + "'; there are " + names(cases));
  }

  static List<String> names(List<? extends Benchmark> cases) {
    return cases.stream().map(Benchmark::name).toList();
  }
}
