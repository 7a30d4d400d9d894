package dev.clove.backend;

import dev.clove.Diagnostic;
import java.util.List;

/** A compiled program. */
public interface Build {
  List<String> kernelNames();

  List<Diagnostic> warnings();

  /** Called at most once with success for each of the names. */
  Executable load(String kernelName);
}
