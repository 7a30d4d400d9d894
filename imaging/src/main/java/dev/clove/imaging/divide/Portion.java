package dev.clove.imaging.divide;

import dev.clove.formats.PictureWriter;
import dev.clove.imaging.Graph;
import dev.clove.imaging.Renderer;
import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** Rows of one pass over a graph, which any {@link Renderer} can compute. It is immutable. */
public interface Portion extends Serializable {
  /** Those who compute. */
  interface Team {
    /** Cuts a pass by {@link Portion#rows}, and hands on each part's result, from the top down. */
    void compute(Portion pass, Results results) throws IOException;
  }

  /** Takes what {@link Portion#computeOn} gave, and may change it. */
  interface Results {
    /** Takes the next part's. What it throws must end the pass. */
    void accept(byte[] result) throws IOException;
  }

  /**
   * Writes the file that {@link Renderer#save(Graph, Path, UnaryOperator)} would, but leaves the
   * computing to a team. Of the graph's files only the headers are read here. An operation that
   * looks at its whole input takes a pass before that of the result.
   */
  static void save(Graph graph, Path file, UnaryOperator<PictureWriter.Options> options, Team team)
      throws IOException {
    try {
      // A public way in would be part of the exported package.
      Class<?> rows = Class.forName("dev.clove.imaging.PassRows");
      MethodHandles.privateLookupIn(rows, MethodHandles.lookup())
          .findStatic(
              rows,
              "save",
              MethodType.methodType(
                  void.class, Graph.class, Path.class, UnaryOperator.class, Team.class))
          .invokeExact(graph, file, options, team);
    } catch (IOException | RuntimeException | Error thrown) {
      throw thrown;
    } catch (Throwable impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  /** The number of rows. */
  int height();

  /** The bytes of a row. A part's result is one array, so its rows must fit in that. */
  int rowBytes();

  /** Some of its rows, counted from its own first. */
  Portion rows(int top, int count);

  /** Its result, for the graph that is being saved. */
  byte[] computeOn(Renderer renderer, Graph graph) throws IOException;
}
