package dev.clove.stencil.model;

import java.io.Serializable;

/** A place in a stencil's text, counted from 1. */
public record Position(int line, int column) implements Serializable {
  /** The position of whatever was built in Java. */
  public static final Position NONE = new Position(0, 0);
}
