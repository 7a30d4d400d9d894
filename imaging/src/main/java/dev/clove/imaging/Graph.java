package dev.clove.imaging;

import dev.clove.formats.BufferedImages;
import dev.clove.formats.HostArray;
import dev.clove.imaging.model.Operation;
import dev.clove.imaging.model.Picture;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.operations.Registry;
import dev.clove.imaging.parse.Chain;
import dev.clove.imaging.parse.Xml;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.Serial;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An image yet to be computed: operations with GEGL's names and properties, over an unbounded
 * plane. A graph is an immutable value that knows no device, and each method returns a longer one.
 * A graph that feeds several others is computed once. Graphs are compared by identity.
 *
 * {@snippet :
 * Graph photo = Graph.load(Path.of("in.png"));
 * Graph result = photo.gaussianBlur(4).over(photo.opacity(0.5).translate(8, 4)).then("gamma value=1.2");
 * }
 *
 * <p>A wrong name or value throws {@link IllegalArgumentException} at once. Files are opened only
 * by {@link #bounds} and by a {@link Renderer}.
 */
public final class Graph implements Serializable {
  private static final long serialVersionUID = 1;

  /** What a graph does last. */
  sealed interface Last extends Serializable {}

  record Pixels(Picture.InMemory picture) implements Last {}

  record Named(
      String operation, Map<String, String> properties, @Nullable Graph input, @Nullable Graph aux)
      implements Last {}

  record Filtered(Filter filter, List<Object> arguments, Graph input) implements Last {}

  /** A {@code load} whose path is of any file system. */
  record Relocated(Path file) implements Last {
    @Serial
    private Object writeReplace() {
      return source("load", Map.of("path", file)).last;
    }
  }

  private final Last last;

  private Graph(Last last) {
    this.last = last;
  }

  Last last() {
    return last;
  }

  /** A picture's file, of any file system, upright and with its corner at the origin. */
  public static Graph load(Path file) {
    return new Graph(new Relocated(file));
  }

  /** A copy of an image. */
  public static Graph of(BufferedImage image) {
    return of(BufferedImages.toArray(image));
  }

  /** A copy of rows of linear red, green and blue and straight alpha. */
  public static Graph of(int width, int height, float[] rgba) {
    return of(HostArray.of(rgba, height, width, 4));
  }

  /**
   * A copy of height × width × 4 with straight alpha: linear {@code float32}, or sRGB {@code uint8}
   * or {@code uint16}.
   */
  public static Graph of(HostArray pixels) {
    return new Graph(new Pixels(Picture.InMemory.of(pixels)));
  }

  /**
   * An operation with no input, such as {@code checkerboard}.
   *
   * @param properties numbers, booleans, colours, enum constants and paths, or their text in a
   *     chain
   */
  public static Graph source(String operation, Map<String, ?> properties) {
    return named(operation, properties, null, null);
  }

  /**
   * A chain that starts with a source, such as {@code checkerboard x=8 crop width=64 height=48}.
   * Quotes hold spaces.
   */
  public static Graph parse(String chain) {
    return parse(Chain.words(chain));
  }

  /** A chain that a shell has cut into words. */
  public static Graph parse(List<String> words) {
    return Chain.parse(null, words);
  }

  /**
   * A graph in GEGL's XML. Paths in it start from the file's folder.
   *
   * @throws IllegalArgumentException if the text is not such a graph
   */
  public static Graph read(Path xml) throws IOException {
    return Xml.read(xml);
  }

  /** This, and then a chain. */
  public Graph then(String chain) {
    return then(Chain.words(chain));
  }

  /** This, and then a chain that a shell has cut into words. */
  public Graph then(List<String> words) {
    return Chain.parse(this, words);
  }

  /** This, and then an operation, with properties as in {@link #source}. */
  public Graph apply(String operation, Map<String, ?> properties) {
    return named(operation, properties, this, null);
  }

  /** This, and then an operation with a second input. */
  public Graph apply(String operation, Graph aux, Map<String, ?> properties) {
    return named(operation, properties, this, aux);
  }

  /**
   * This, and then an operation of your own.
   *
   * @param arguments for the function's parameters after the position, or a kernel's after its two
   *     buffers. An {@code Integer} or {@code Boolean} is an {@code int}, a {@code Long} a {@code
   *     long}, a {@code Float} or {@code Double} a {@code float}, a {@link Colour} a {@code
   *     float4}, and a {@code float[]} or {@code int[]} a {@code global const} pointer.
   */
  public Graph apply(Filter filter, Object... arguments) {
    return new Graph(new Filtered(filter, Stream.of(arguments).map(Graph::copy).toList(), this));
  }

  /** Keeps a rectangle, where it is. Beyond this graph's bounds it is transparent. */
  public Graph crop(int x, int y, int width, int height) {
    return apply("crop", Map.of("x", x, "y", y, "width", width, "height", height));
  }

  /** Moves right and down. */
  public Graph translate(double x, double y) {
    return apply("translate", Map.of("x", x, "y", y));
  }

  /** Scales about the origin. */
  public Graph scale(double ratio) {
    return apply("scale-ratio", Map.of("x", ratio, "y", ratio));
  }

  /** Moves to the origin and shrinks to fit a size, keeping the aspect. It never enlarges. */
  public Graph fit(int width, int height) {
    if (width < 1 || height < 1) {
      throw new IllegalArgumentException("nothing fits in " + width + " x " + height);
    }
    return apply("fit", Map.of("width", width, "height", height));
  }

  /** Blurs, with this standard deviation in pixels. */
  public Graph gaussianBlur(double sigma) {
    return apply("gaussian-blur", Map.of("std-dev-x", sigma, "std-dev-y", sigma));
  }

  /** Multiplies alpha. */
  public Graph opacity(double factor) {
    return apply("opacity", Map.of("value", factor));
  }

  /** Lays {@code top} over this, as GEGL's {@code over} does with its {@code aux}. */
  public Graph over(Graph top) {
    return apply("over", top, Map.of());
  }

  /**
   * Lays {@code mark} in the bottom right corner, 16 pixels from the edges, shrunk if it does not
   * fit. The bounds stay. The operation {@code watermark} offers other places and sizes.
   */
  public Graph watermark(Graph mark) {
    return apply("watermark", mark, Map.of());
  }

  /**
   * The region outside which every pixel is zero. It may be empty or unbounded.
   *
   * @throws java.io.UncheckedIOException if a file's header cannot be read
   */
  public Region bounds() {
    try (var lowering = new Lowering(false)) {
      return lowering.plane(this).bounds();
    } catch (IOException unreadable) {
      throw Lowering.unchecked(unreadable);
    }
  }

  /** The files that it loads, with that of the main input first. */
  public List<Path> files() {
    Set<Path> files = new LinkedHashSet<>();
    Set<Graph> seen = new HashSet<>();
    for (Deque<Graph> pending = new ArrayDeque<>(List.of(this)); !pending.isEmpty(); ) {
      Graph graph = pending.pop();
      if (seen.add(graph)) {
        graph.inputs().reversed().forEach(pending::push);
        if (graph.last instanceof Named named && named.operation().equals("load")) {
          files.add(Path.of(named.properties().getOrDefault("path", "")));
        } else if (graph.last instanceof Relocated(Path file)) {
          files.add(file);
        }
      }
    }
    return List.copyOf(files);
  }

  /**
   * This graph, loading each file from the path that {@code locator} gives for its name. That may
   * be of any file system, such as a zip archive's. Serialising it keeps only the paths' text.
   */
  public Graph withFiles(Function<String, Path> locator) {
    Map<Graph, Graph> done = new HashMap<>();
    for (Deque<Graph> path = new ArrayDeque<>(List.of(this)); !path.isEmpty(); ) {
      path.getFirst().inputs().stream()
          .filter(input -> !done.containsKey(input))
          .findFirst()
          .ifPresentOrElse(
              path::push,
              () -> {
                Graph graph = path.pop();
                done.put(graph, new Graph(relocated(graph.last, done, locator)));
              });
    }
    return Objects.requireNonNull(done.get(this));
  }

  private static Last relocated(Last last, Map<Graph, Graph> done, Function<String, Path> locator) {
    return switch (last) {
      case Pixels _ -> last;
      case Relocated(Path file) -> new Relocated(locator.apply(file.toString()));
      case Named named -> {
        String file =
            named.operation().equals("load") ? named.properties().getOrDefault("path", "") : "";
        yield file.isEmpty()
            ? new Named(
                named.operation(),
                named.properties(),
                done.get(named.input()),
                done.get(named.aux()))
            : new Relocated(locator.apply(file));
      }
      case Filtered(Filter filter, List<Object> arguments, Graph input) ->
          new Filtered(filter, arguments, Objects.requireNonNull(done.get(input)));
    };
  }

  List<Graph> inputs() {
    return switch (last) {
      case Pixels _, Relocated _ -> List.of();
      case Named named ->
          Stream.concat(Stream.ofNullable(named.input()), Stream.ofNullable(named.aux())).toList();
      case Filtered filtered -> List.of(filtered.input());
    };
  }

  private static Graph named(
      String name, Map<String, ?> properties, @Nullable Graph input, @Nullable Graph aux) {
    Operation operation = Registry.named(name);
    boolean source = operation.pads() == Operation.Pads.NONE;
    if (input == null && !source) {
      throw new IllegalArgumentException(operation.name() + " needs an input");
    }
    if (aux != null && operation.pads() != Operation.Pads.INPUT_AND_AUX) {
      throw new IllegalArgumentException(operation.name() + " takes no aux");
    }
    Map<String, String> checked = new HashMap<>();
    properties.forEach(
        (key, value) -> {
          Property<?> property = operation.property(key);
          try {
            checked.put(property.name(), Property.spell(property.read(value)));
          } catch (IllegalArgumentException wrong) {
            throw new IllegalArgumentException(
                operation.name() + " " + property.name() + ": " + wrong.getMessage(), wrong);
          }
        });
    return new Graph(new Named(operation.name(), Map.copyOf(checked), source ? null : input, aux));
  }

  private static Object copy(Object argument) {
    return switch (argument) {
      case float[] table -> table.clone();
      case int[] table -> table.clone();
      case Integer _, Long _, Float _, Double _, Boolean _, Colour _ -> argument;
      default ->
          throw new IllegalArgumentException(
              "a filter cannot take a " + argument.getClass().getSimpleName());
    };
  }
}
