package dev.clove.compiler.ir;

import java.util.List;

/** The target of jumps. It belongs to one block, loop or function. */
public final class Label {
  private final String name;
  private final List<Parameter> parameters;

  /** The name is for people, and need not be unique. */
  public Label(String name, List<Parameter> parameters) {
    this.name = name;
    this.parameters = List.copyOf(parameters);
  }

  public Label(String name, Parameter... parameters) {
    this(name, List.of(parameters));
  }

  public String name() {
    return name;
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  @Override
  public String toString() {
    return name;
  }
}
