package dev.clove.imaging;

import dev.clove.formats.HostArray;
import dev.clove.formats.PictureReader;
import dev.clove.imaging.model.Call;
import dev.clove.imaging.model.Picture;
import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Step;
import dev.clove.imaging.model.Values;
import dev.clove.imaging.model.WholeImageOperation;
import dev.clove.imaging.operations.Registry;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Turns graphs into planes, and holds the files that they read. */
final class Lowering implements Closeable {
  private final boolean gpu;
  private final Map<Graph, Plane> planes = new HashMap<>();
  private final Map<Graph, Region> sources = new HashMap<>();
  private final Map<Path, Plane> loaded = new HashMap<>();
  private final Map<Path, PictureReader> readers = new LinkedHashMap<>();

  private final List<Plane> measured = new ArrayList<>();

  Lowering(boolean gpu) {
    this.gpu = gpu;
  }

  /** The plane of a graph. A long chain takes no deep recursion. */
  Plane plane(Graph root) throws IOException {
    try {
      for (Deque<Graph> path = new ArrayDeque<>(List.of(root)); !path.isEmpty(); ) {
        path.getFirst().inputs().stream()
            .filter(input -> !planes.containsKey(input))
            .findFirst()
            .ifPresentOrElse(path::push, () -> planes.computeIfAbsent(path.pop(), this::lower));
      }
    } catch (UncheckedIOException unreadable) {
      throw Objects.requireNonNull(unreadable.getCause());
    }
    return done(root);
  }

  private Plane done(Graph graph) {
    return Objects.requireNonNull(planes.get(graph));
  }

  private Plane lower(Graph graph) {
    Optional<Region> source = graph.inputs().stream().findFirst().map(sources::get);
    Plane plane =
        switch (graph.last()) {
          case Graph.Pixels(Picture.InMemory picture) -> Plane.read(picture);
          case Graph.Relocated(Path file) ->
              Registry.named("load")
                  .apply(
                      new Values(Map.of("path", file), gpu, Region.EMPTY, _ -> load(file)),
                      Plane.empty(),
                      null);
          case Graph.Filtered filtered ->
              filtered.filter().apply(done(filtered.input()), filtered.arguments());
          case Graph.Named named ->
              Registry.named(named.operation())
                  .apply(
                      new Values(named.properties(), gpu, source.orElse(Region.EMPTY), this::load),
                      named.input() == null ? Plane.empty() : done(named.input()),
                      named.aux() == null ? null : done(named.aux()));
        };
    if (graph.last() instanceof Graph.Named named
        && Registry.named(named.operation()) instanceof WholeImageOperation) {
      noteMeasured(plane);
    }
    sources.put(graph, source.orElse(plane.bounds()));
    return plane;
  }

  private void noteMeasured(Plane result) {
    for (Plane plane = result; !plane.inputs().isEmpty(); plane = plane.inputs().getFirst()) {
      if (plane.step() instanceof Step.Point(Call call)) {
        for (Object argument : call.arguments()) {
          if (argument instanceof Call.Extremes(Plane input)) {
            measured.add(input);
            return;
          }
        }
      }
    }
  }

  /** The planes whose extremes are needed, each after those that it needs, alike on any device. */
  List<Plane> measured() {
    return measured;
  }

  private Plane load(Path file) {
    return loaded.computeIfAbsent(
        file,
        _ -> {
          try {
            PictureReader reader = PictureReader.open(file);
            readers.put(file, reader);
            return Plane.read(new Picture.InFile(reader));
          } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
          }
        });
  }

  /** The file of the main input, or else the first that was opened. */
  Optional<PictureReader> mainInput() {
    return readers.values().stream().findFirst();
  }

  /** Finds a file that is cut short below the rows that the graph has needed. */
  void readLastRows() throws IOException {
    for (PictureReader reader : readers.values()) {
      reader.read(reader.height() - 1, HostArray.zeros(reader.rowType(), 1, reader.width(), 4));
    }
  }

  static UncheckedIOException unchecked(IOException failure) {
    String cause =
        switch (failure) {
          case NoSuchFileException _ -> ": no such file";
          case AccessDeniedException _ -> ": permission denied";
          default -> "";
        };
    return new UncheckedIOException(failure.getMessage() + cause, failure);
  }

  @Override
  public void close() throws IOException {
    for (PictureReader reader : readers.values()) {
      reader.close();
    }
  }
}
