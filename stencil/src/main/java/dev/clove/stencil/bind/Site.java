package dev.clove.stencil.bind;

import dev.clove.stencil.StencilException;
import dev.clove.stencil.model.Line;
import dev.clove.stencil.model.Position;
import dev.clove.stencil.model.Printer;
import java.util.List;

/** The line that is being checked, and the names of its indices. */
public record Site(String source, Line line, Printer printer) {
  public static Site of(String source, Line line, List<String> indices) {
    return new Site(source, line, new Printer(indices, line.names()));
  }

  public StencilException error(String problem) {
    return error(line.position(), problem);
  }

  StencilException error(Position position, String problem) {
    String where = position.equals(Position.NONE) ? "in '" + Printer.print(line) + "'" : source;
    return new StencilException(where, position.line(), position.column(), problem);
  }

  static String count(long number, String one, String many) {
    return number + " " + (number == 1 ? one : many);
  }
}
