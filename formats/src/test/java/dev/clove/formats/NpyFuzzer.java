package dev.clove.formats;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Jazzer's target for {@code .npy} files. */
public final class NpyFuzzer {
  private static Path file;

  private NpyFuzzer() {}

  /** Writes seeds into a folder: each type, in both byte orders and both axis orders. */
  public static void main(String[] arguments) throws IOException {
    for (ElementType type : ElementType.values()) {
      for (boolean other : new boolean[] {false, true}) {
        ByteOrder order = other ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        Path seed = Path.of(arguments[0], type + "-" + order);
        Files.write(seed, new NpyHeader(type, order, other, new long[] {2, 3}).toBytes());
        Files.write(seed, new byte[6 * type.bytes()], StandardOpenOption.APPEND);
      }
    }
  }

  public static void fuzzerInitialize() throws IOException {
    file = Files.createTempFile("clove", ".npy");
    file.toFile().deleteOnExit();
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    Files.write(file, input);
    try (Arena arena = Arena.ofConfined()) {
      if (Npy.read(file, arena).data().byteSize() > input.length) {
        throw new AssertionError("the array is larger than its file");
      }
    } catch (FormatException _) {
      // The clean error.
    }
  }
}
