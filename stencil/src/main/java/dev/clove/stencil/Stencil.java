package dev.clove.stencil;

import dev.clove.stencil.generate.Target;
import dev.clove.stencil.model.Line;
import dev.clove.stencil.model.Position;
import dev.clove.stencil.model.Printer;
import dev.clove.stencil.model.Script;
import dev.clove.stencil.parse.Parser;
import dev.clove.stencil.parse.Tokens;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Statements that run in order once a step, with those that run once before them and the boundaries
 * of their grids. It is immutable, knows no device and no size, and can be sent to another JVM.
 *
 * <p>The serialised form of this package's values is for JVMs with the same release of Clove. To
 * keep a stencil, store its {@linkplain #toString text}.
 */
public final class Stencil implements Serializable {
  private static final long serialVersionUID = 1;

  /** The model. */
  final Script script;

  private Stencil(Script script) {
    this.script = script;
  }

  /** A stencil whose step is these statements, in order. */
  public static Stencil of(Statement... statements) {
    return of(List.of(statements));
  }

  /** A stencil whose step is these statements, in order. */
  public static Stencil of(List<Statement> statements) {
    return new Stencil(
        new Script(
            "stencil",
            List.of(),
            List.of(),
            statements.stream().map(statement -> statement.line).toList()));
  }

  /**
   * A stencil in the text form.
   *
   * @throws StencilException at a syntax error
   */
  public static Stencil parse(String text) {
    return parse("stencil", text);
  }

  private static Stencil parse(String source, String text) {
    return new Stencil(Parser.script(source, text));
  }

  /**
   * A stencil in the text form, from a file in UTF-8.
   *
   * @throws StencilException at a syntax error
   */
  public static Stencil read(Path file) throws IOException {
    try (InputStream stream = Files.newInputStream(file)) {
      // UTF-8 has at most 3 bytes to a char, so what is cut short here is refused as too long.
      byte[] bytes = stream.readNBytes(3 * (Tokens.LONGEST + 1));
      return parse(file.toString(), new String(bytes, StandardCharsets.UTF_8));
    }
  }

  /** This stencil with more statements that run once, before the first step. */
  public Stencil withInit(Statement... statements) {
    List<Line> init =
        Stream.concat(
                script.init().stream(), Arrays.stream(statements).map(statement -> statement.line))
            .toList();
    return new Stencil(new Script(script.source(), script.boundaries(), init, script.step()));
  }

  /**
   * This stencil with a boundary that holds before every read of a grid, and after the steps.
   *
   * @param boundaries one for all axes, or one for each
   */
  public Stencil withBoundary(Field field, Boundary... boundaries) {
    List<Line.Edges> all = new ArrayList<>(script.boundaries());
    all.add(
        new Line.Edges(
            field.name(),
            List.of(),
            false,
            Arrays.stream(boundaries).map(boundary -> boundary.ends).toList(),
            Position.NONE));
    return new Stencil(new Script(script.source(), all, script.init(), script.step()));
  }

  /** The names of the grids, scalars and results that it mentions. */
  public List<String> names() {
    return script.lines().stream().flatMap(line -> line.names().stream()).distinct().toList();
  }

  /** Compiles with the standard schedule. See {@link #compile(Map, Schedule)}. */
  public CompiledStencil compile(Map<String, ?> bindings) {
    return compile(bindings, Schedule.standard());
  }

  /**
   * Checks this stencil against its grids, and compiles it for their device. No grid is changed.
   *
   * @param bindings a {@link Grid} or a {@link Number} for each name; others are ignored. Several
   *     names may share a grid. A number for a result's name is the value that it starts with.
   * @throws StencilException if a name is unbound, ranks differ, or a range or a read leaves its
   *     grid
   */
  public CompiledStencil compile(Map<String, ?> bindings, Schedule schedule) {
    Bindings bound = Bindings.of(this, bindings);
    return new CompiledStencil(bound, schedule, Target.of(bound.device().info()));
  }

  /** The stencil in the text form, which {@link #parse} reads. */
  @Override
  public String toString() {
    return Printer.print(script);
  }
}
