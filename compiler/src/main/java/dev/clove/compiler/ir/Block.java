package dev.clove.compiler.ir;

import java.util.List;

/**
 * A region that a jump to {@code end} leaves. The label's parameters are visible after the block.
 * The body may fall through only if there are none.
 */
public record Block(Label end, List<Statement> body) implements Statement {
  public Block {
    body = List.copyOf(body);
  }
}
