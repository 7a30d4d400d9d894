package dev.clove.compiler.check;

import dev.clove.compiler.builtin.Bindings;
import dev.clove.compiler.parse.Statement;
import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.source.Diagnostics;
import dev.clove.compiler.typed.HalfRoutines;
import dev.clove.compiler.typed.Routine;
import java.util.List;

/** Checks a program. */
public final class Checker {
  private Checker() {}

  /**
   * The kernels that a program defines, in order, whether it names a double type, what converts its
   * halves, and what it shares with other units.
   */
  public record Checked(
      List<Routine> kernels, boolean usesDoubles, HalfRoutines halves, Externals externals) {}

  /** Reports to {@code diagnostics}. If it gets an error, the result must not be lowered. */
  public static Checked check(
      List<Statement> program, BuildOptions options, Diagnostics diagnostics) {
    Unit unit = new Unit(Unit.Dialect.USER, Bindings.NONE, options, diagnostics, new Library());
    unit.statements.sequence(program);
    return new Checked(unit.functions.kernels(), unit.usesDoubles, unit.library, unit.externals);
  }
}
