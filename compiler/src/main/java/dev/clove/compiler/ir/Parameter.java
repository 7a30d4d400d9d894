package dev.clove.compiler.ir;

/** A value that comes from a function's caller or from the jumps to a {@link Label}. */
public final class Parameter implements Value {
  private final String name;
  private final Type type;

  /** The name is for people, and need not be unique. */
  public Parameter(String name, Type type) {
    this.name = name;
    this.type = type;
  }

  public String name() {
    return name;
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public String toString() {
    return name + ":" + type;
  }
}
