package dev.clove.stencil.model;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A whole stencil.
 *
 * @param source what messages call its text
 */
public record Script(String source, List<Line.Edges> boundaries, List<Line> init, List<Line> step)
    implements Serializable {
  public Script {
    boundaries = List.copyOf(boundaries);
    init = List.copyOf(init);
    step = List.copyOf(step);
  }

  public List<Line> lines() {
    return Stream.<List<? extends Line>>of(boundaries, init, step)
        .<Line>flatMap(List::stream)
        .toList();
  }
}
