package dev.clove.imaging;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Jazzer's target for chains. It builds graphs, and opens no file that they name. */
public final class ChainFuzzer {
  private static final Graph INPUT = Graph.of(2, 2, new float[16]);

  private ChainFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String chain = new String(input, UTF_8);
    attempt(() -> Graph.parse(chain));
    attempt(() -> INPUT.then(chain));
  }

  private static void attempt(Runnable parsing) {
    try {
      parsing.run();
    } catch (IllegalArgumentException refusal) {
      // The JDK throws these too, with messages that mean nothing to the chain's author.
      if (refusal.getClass() != IllegalArgumentException.class
          || !refusal.getStackTrace()[0].getClassName().startsWith("dev.clove.")) {
        throw refusal;
      }
    }
  }
}
