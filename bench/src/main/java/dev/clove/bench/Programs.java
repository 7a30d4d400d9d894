package dev.clove.bench;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Runs other programs. */
final class Programs {
  private Programs() {}

  /** Runs one that must succeed, and gives what it printed. */
  static String run(ProcessBuilder program) throws IOException {
    Process process = program.redirectErrorStream(true).start();
    String said =
        new String(process.getInputStream().readAllBytes(), Charset.defaultCharset()).strip();
    try {
      if (process.waitFor() != 0) {
        throw new IOException(program.command().getFirst() + " failed: " + said);
      }
      return said;
    } catch (InterruptedException interrupted) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  /** Runs one that takes GEGL's command line. */
  static void convert(List<String> program, Path input, Path output, String chain)
      throws IOException {
    List<String> words = new ArrayList<>(program);
    Collections.addAll(words, input.toString(), "-o", output.toString(), "--");
    Collections.addAll(words, chain.split(" ", -1));
    run(new ProcessBuilder(words));
  }
}
