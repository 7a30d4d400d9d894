package dev.clove.cli.stencil;

import dev.clove.cli.shell.Report;
import dev.clove.cli.shell.Timings;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A stencil that has its grids, wherever they are. */
public interface StencilRun extends AutoCloseable {
  /** Says where it runs, to follow the word "on". */
  String place();

  Set<String> grids();

  ElementType type(String grid);

  long[] shape(String grid);

  /** The grids that it changes. */
  List<String> outputs();

  /** Runs some steps, and waits. */
  void step(long count) throws IOException;

  Map<String, Double> results();

  Optional<List<Long>> findNonFinite(String grid) throws IOException;

  /** A grid's cells in C order. If it has a picture's shape, each part is some whole rows. */
  Iterator<HostArray> read(String grid);

  /** Warms up, and times the steps several times. */
  Timings time(int runs, long steps) throws IOException;

  /** Adds what only this kind of run has to say, once the steps are done. */
  default void describe(Report report) {}

  @Override
  void close() throws IOException;
}
