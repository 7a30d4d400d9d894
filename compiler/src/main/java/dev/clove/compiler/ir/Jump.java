package dev.clove.compiler.ir;

import java.util.List;

/** Goes to the label of an enclosing region, or to the function's exit, and sets its parameters. */
public record Jump(Label target, List<Value> arguments) implements Statement {
  public Jump {
    arguments = List.copyOf(arguments);
  }
}
