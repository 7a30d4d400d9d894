package dev.clove.compiler.typed;

import dev.clove.compiler.ir.Space;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType.Array;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** A variable, a parameter, a string literal or a temporary object. It is equal only to itself. */
public final class Symbol {
  private final String name;
  private final Qualifiers qualifiers;
  private final Position position;
  private CType type;
  private @Nullable NavigableMap<Long, Datum> content;
  private boolean mayChange;
  private Symbol definition = this;

  public Symbol(String name, CType type, Qualifiers qualifiers, Position position) {
    this.name = name;
    this.type = type;
    this.qualifiers = qualifiers;
    this.position = position;
  }

  public String name() {
    return name;
  }

  public CType type() {
    return type;
  }

  /** Gives an array the length that its initialiser or its definition has shown. */
  public void complete(CType completed) {
    type = completed;
  }

  public Qualifiers qualifiers() {
    return qualifiers;
  }

  public Position position() {
    return position;
  }

  /** Its first value by byte offset, if that is constant. What no entry covers is zero. */
  public @Nullable NavigableMap<Long, Datum> content() {
    return content;
  }

  public void initialise(@Nullable NavigableMap<Long, Datum> data) {
    content = data;
  }

  /** The object that it names: itself, unless another unit defines it. */
  public Symbol definition() {
    return definition;
  }

  public void resolveTo(Symbol defined) {
    definition = defined;
    type = defined.type;
    content = defined.content;
  }

  /** Notes that it is assigned to, or that its address is taken. */
  public void expose() {
    mayChange = true;
  }

  /**
   * Where it lives. A private array that is only ever a table of constants needs no copy for each
   * work-item, so it lives in the constant space.
   */
  public Space storage() {
    boolean isTable = type instanceof Array && content != null && !mayChange;
    return isTable ? Space.CONSTANT : qualifiers.space();
  }
}
