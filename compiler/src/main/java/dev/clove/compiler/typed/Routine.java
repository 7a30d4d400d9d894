package dev.clove.compiler.typed;

import dev.clove.compiler.signature.KernelDeclaration;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType.Prototype;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function, as its declarations and its definition have described it so far. */
public final class Routine {
  /** A function's parameters and statements, and the position of its closing brace. */
  public record Definition(List<Symbol> parameters, Action body, Position end) {}

  private final String name;
  private final Prototype type;
  private final Position position;
  private final boolean inLibrary;
  private boolean isKernel;
  private List<Integer> requiredLocalSize = List.of();
  private @Nullable Definition definition;
  private @Nullable KernelDeclaration declaration;

  public Routine(String name, Prototype type, Position position, boolean inLibrary) {
    this.name = name;
    this.type = type;
    this.position = position;
    this.inLibrary = inLibrary;
  }

  public String name() {
    return name;
  }

  public Prototype type() {
    return type;
  }

  public Position position() {
    return position;
  }

  /** Whether it is part of a built-in, whose source no user sees. */
  public boolean inLibrary() {
    return inLibrary;
  }

  public boolean isKernel() {
    return isKernel;
  }

  public void makeKernel() {
    isKernel = true;
  }

  /** The three sizes of {@code reqd_work_group_size}, or none. */
  public List<Integer> requiredLocalSize() {
    return requiredLocalSize;
  }

  public void requireLocalSize(List<Integer> sizes) {
    requiredLocalSize = List.copyOf(sizes);
  }

  /** How it is written, if it is a kernel with a body. */
  public @Nullable KernelDeclaration declaration() {
    return declaration;
  }

  public void describe(KernelDeclaration written) {
    declaration = written;
  }

  public @Nullable Definition definition() {
    return definition;
  }

  public void define(Definition body) {
    definition = body;
  }
}
