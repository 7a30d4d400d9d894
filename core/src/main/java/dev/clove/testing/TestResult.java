package dev.clove.testing;

import dev.clove.Finding;
import java.nio.file.Path;
import java.util.List;

/**
 * The outcome of one {@code [test]} section, or of a file that has none.
 *
 * @param file the test file
 * @param line where the section starts, or where an invalid file goes wrong; 0 for a whole file
 * @param name the test's, or empty for a file that is invalid
 * @param status how it went
 * @param detail why it did not pass, or empty
 * @param findings what the {@code check} device found in its launch
 */
public record TestResult(
    Path file, int line, String name, Status status, String detail, List<Finding> findings) {
  /** Copies the list. */
  public TestResult {
    findings = List.copyOf(findings);
  }

  TestResult(Path file, int line, String name, Status status, String detail) {
    this(file, line, name, status, detail, List.of());
  }

  /** The possible outcomes. */
  public enum Status {
    /** It did what the file says. */
    PASSED,
    /** It gave other values, faulted or did not build. */
    FAILED,
    /** It needs what the device lacks, or is listed as known to be wrong. */
    SKIPPED,
    /** The file cannot be read as tests, so none of them ran. */
    INVALID
  }

  /** Throws an {@link AssertionError} unless the test passed or was skipped. */
  public void check() {
    if (status == Status.FAILED || status == Status.INVALID) {
      throw new AssertionError(toString());
    }
  }

  /** The place, the name and the detail. */
  @Override
  public String toString() {
    return file
        + (line > 0 ? ":" + line : "")
        + (name.isEmpty() ? "" : ": " + name)
        + (detail.isEmpty() ? "" : ": " + detail);
  }
}
