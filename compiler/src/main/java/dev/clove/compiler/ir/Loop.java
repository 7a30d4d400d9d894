package dev.clove.compiler.ir;

import java.util.List;

/**
 * A region that a jump to {@code head} starts again. The label's parameters are visible in the
 * body, which never falls through: the way out is a jump to an enclosing label.
 *
 * @param initial the parameters' values in the first iteration
 * @param unroll what the source asked for: a count, {@link #UNROLL_FULLY} or {@link #NO_HINT}
 */
public record Loop(Label head, List<Value> initial, List<Statement> body, int unroll)
    implements Statement {
  public static final int NO_HINT = 0;
  public static final int UNROLL_FULLY = Integer.MAX_VALUE;

  public Loop {
    initial = List.copyOf(initial);
    body = List.copyOf(body);
  }
}
