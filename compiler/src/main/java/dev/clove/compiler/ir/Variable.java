package dev.clove.compiler.ir;

import dev.clove.compiler.source.Position;
import java.util.List;
import java.util.function.Supplier;

/** An object in memory that the program declares: private, local or constant. */
public final class Variable {
  /** A constant's content. What no entry covers is zero. */
  public sealed interface Entry {
    long offset();
  }

  /** A scalar at a byte offset. */
  public record Scalar(long offset, Constant value) implements Entry {}

  /** A pointer at a byte offset, to {@code addend} bytes into another constant, or this one. */
  public record Pointer(long offset, Supplier<Variable> target, long addend) implements Entry {}

  private final String name;
  private final Space space;
  private final long bytes;
  private final long elementBytes;
  private final List<Entry> content;
  private final Position position;

  /**
   * {@code elementBytes} is the unit in which a message gives an index: the size of an array's
   * innermost element, or else the whole size. Only a constant has {@code content}.
   */
  public Variable(
      String name,
      Space space,
      long bytes,
      long elementBytes,
      List<Entry> content,
      Position position) {
    this.name = name;
    this.space = space;
    this.bytes = bytes;
    this.elementBytes = elementBytes;
    this.content = List.copyOf(content);
    this.position = position;
  }

  public String name() {
    return name;
  }

  public Space space() {
    return space;
  }

  public long bytes() {
    return bytes;
  }

  public long elementBytes() {
    return elementBytes;
  }

  public List<Entry> content() {
    return content;
  }

  public Position position() {
    return position;
  }

  @Override
  public String toString() {
    return name;
  }
}
