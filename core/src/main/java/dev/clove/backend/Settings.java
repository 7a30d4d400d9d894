package dev.clove.backend;

import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** How the built-in devices are set up. {@code printer} gets what kernels {@code printf}. */
public record Settings(int threads, boolean vectorise, boolean tiered, Consumer<String> printer) {
  private static final int MAX_THREADS = 4096;

  public Settings {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new IllegalArgumentException(
          "the number of threads must be from 1 to " + MAX_THREADS + ", not " + threads);
    }
  }

  /** The defaults, with what the environment's {@code CLOVE_} variables change. */
  public static Settings from(Map<String, String> environment) {
    return new Settings(
        threads(environment.getOrDefault("CLOVE_THREADS", "").strip()),
        isOn("CLOVE_VECTORISE", environment),
        isOn("CLOVE_TIERED", environment),
        text -> System.out.print(text));
  }

  public Settings withThreads(int count) {
    return new Settings(count, vectorise, tiered, printer);
  }

  public Settings withVectorisation(boolean on) {
    return new Settings(threads, on, tiered, printer);
  }

  public Settings withTiers(boolean on) {
    return new Settings(threads, vectorise, on, printer);
  }

  public Settings withPrinter(Consumer<String> other) {
    return new Settings(threads, vectorise, tiered, other);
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

  private static boolean isOn(String name, Map<String, String> environment) {
    String text = environment.getOrDefault(name, "").strip();
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "", "true", "1" -> true;
      case "false", "0" -> false;
      default ->
          throw new IllegalArgumentException(name + " must be true or false, not '" + text + "'");
    };
  }
}
