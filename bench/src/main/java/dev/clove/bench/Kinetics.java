package dev.clove.bench;

import static dev.clove.Scalar.FLOAT;

import dev.clove.Source;
import dev.clove.bench.Workload.Input;
import dev.clove.bench.Workload.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Writes a kernel of a given length, as the generators of combustion codes do: the rates of change
 * of species in each cell, with every reaction of a random mechanism written out.
 */
final class Kinetics {
  private static final int SPECIES = 32;
  private static final int CELLS = 20_000;

  /** The lines after the reactions. */
  private static final int ENDING = SPECIES + 1;

  private static final int LONGEST_REACTION = 11;

  private final List<String> lines = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(1);

  private Kinetics() {}

  /** A workload whose source has {@code length} lines, which must be at least 200. */
  static Workload workload(int length) {
    String name = length + " lines";
    return new Workload(
        name,
        Source.of(name, new Kinetics().write(length)),
        List.of(),
        "kinetics",
        Kernels.covering(CELLS, 128),
        List.of(
            new Output(FLOAT, (long) SPECIES * CELLS, 1e-4),
            new Input(FLOAT, (long) SPECIES * CELLS),
            new Input(FLOAT, CELLS, Content.between(800, 2000)),
            CELLS));
  }

  private String write(int length) {
    lines.add("kernel void kinetics(global float *rates, global const float *concentrations,");
    lines.add("                     global const float *temperatures, int n) {");
    statement("int i = get_global_id(0);");
    statement("if (i >= n) return;");
    statement("float t = temperatures[i], log_t = log(t / 1000.0f), inverse_t = 1.0f / t;");
    statement("float total = 0.0f, k, q, pressure;");
    for (int s = 0; s < SPECIES; s++) {
      statement("float c%s = concentrations[%s * n + i], w%s = 0.0f;".formatted(s, s, s));
      statement("total += c%s;".formatted(s));
    }
    while (lines.size() + LONGEST_REACTION + ENDING <= length) {
      reaction();
    }
    while (lines.size() + ENDING < length) {
      int s = random.nextInt(SPECIES);
      statement("w%s -= %s * c%s;".formatted(s, number(0.01, 0.1), s));
    }
    for (int s = 0; s < SPECIES; s++) {
      statement("rates[%s * n + i] = w%s;".formatted(s, s));
    }
    lines.add("}");
    return String.join("\n", lines) + "\n";
  }

  /** A reaction a + b = c + d, whose rate may also depend on the pressure or on a threshold. */
  private void reaction() {
    int[] s = random.ints(0, SPECIES).distinct().limit(5).toArray();
    statement("k = %s;".formatted(arrhenius()));
    switch (random.nextInt(10)) {
      case 0, 1 -> statement("k *= 0.05f * (total + %s * c%s);".formatted(number(0.5, 5), s[4]));
      case 2 -> {
        statement("pressure = %s * total / k;".formatted(number(0.01, 0.2)));
        statement("k *= pressure / (1.0f + pressure);");
      }
      case 3 -> {
        statement("if (t > %s) {".formatted(number(1000, 1800)));
        statement("  k += %s;".formatted(arrhenius()));
        statement("} else {");
        statement("  k *= %s + %s * t;".formatted(number(0.5, 1), number(1e-4, 3e-4)));
        statement("}");
      }
      default -> {}
    }
    statement(
        "q = k * (c%s * c%s - (%s + %s * inverse_t) * c%s * c%s);"
            .formatted(s[0], s[1], number(0.1, 1), number(10, 900), s[2], s[3]));
    for (int i = 0; i < 4; i++) {
      statement("w%s %s q;".formatted(s[i], i < 2 ? "-=" : "+="));
    }
  }

  private String arrhenius() {
    return "%s * exp(%s * log_t - %s * inverse_t)"
        .formatted(number(0.5, 20), number(-1, 2), number(100, 5000));
  }

  private String number(double low, double high) {
    return String.format(Locale.ROOT, "%.5ef", random.nextDouble(low, high));
  }

  private void statement(String text) {
    lines.add("  " + text);
  }
}
