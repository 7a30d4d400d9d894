package dev.clove.backend;

import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** How the built-in devices are set up. {@code printer} gets what kernels {@code printf}. */
public record Settings(int threads, boolean vectorise, Consumer<String> printer) {
  private static final int MAX_THREADS = 4096;

  public Settings {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new IllegalArgumentException(
          "the number of threads must be from 1 to " + MAX_THREADS + ", not " + threads);
    }
  }

  /** The defaults, with what {@code CLOVE_THREADS} and {@code CLOVE_VECTORISE} change. */
  public static Settings from(Map<String, String> environment) {
    return new Settings(
        threads(environment.getOrDefault("CLOVE_THREADS", "").strip()),
        vectorise(environment.getOrDefault("CLOVE_VECTORISE", "").strip()),
        text -> System.out.print(text));
  }

  private static int threads(String text) {
    if (text.isEmpty()) {
      return Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
    }
    int threads = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : 0;
    if (threads < 1 || threads > MAX_THREADS) {
      throw new IllegalArgumentException(
          "CLOVE_THREADS must be a number from 1 to " + MAX_THREADS + ", not '" + text + "'");
    }
    return threads;
  }

  private static boolean vectorise(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "", "true", "1" -> true;
      case "false", "0" -> false;
      default ->
          throw new IllegalArgumentException(
              "CLOVE_VECTORISE must be true or false, not '" + text + "'");
    };
  }
}
