package dev.clove.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Jazzer's target for kernel tests. It reads and encodes them, and runs no kernel. */
public final class KernelTestFuzzer {
  private static final int LARGEST_ENCODED = 1 << 12;

  private static Path file;

  private KernelTestFuzzer() {}

  public static void fuzzerInitialize() throws IOException {
    file = Files.createTempFile("clove", ".cl");
    file.toFile().deleteOnExit();
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    Files.write(file, input);
    try {
      for (TestCase test : TestFile.read(file).tests()) {
        Stream.concat(test.inputs().values().stream(), test.outputs().values().stream())
            .forEach(KernelTestFuzzer::encode);
      }
    } catch (InvalidTestException _) {
      // The clean error.
    }
  }

  private static void encode(TestArgument argument) {
    Data data =
        switch (argument) {
          case TestArgument.OfValue value -> value.data();
          case TestArgument.OfBuffer buffer -> buffer.data();
          case TestArgument.OfImage image -> image.data();
          case TestArgument.OfNull _, TestArgument.OfSampler _ -> null;
        };
    if (data != null && data.bytes() <= LARGEST_ENCODED) {
      data.encode();
      if (data.values().length > 0) {
        data.difference(new byte[data.bytes()]);
      }
    }
  }
}
