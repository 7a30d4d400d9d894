package dev.clove.stencil.bind;

/** Memory that a stencil uses. Two stores never overlap: names for one grid share a store. */
public record Store(int number, String name, Layout layout, Role role) {
  public enum Role {
    /** A caller's grid. */
    GRID,
    /** The one cell of a named scalar result. */
    RESULT,
    /** The stencil's own working memory. */
    SCRATCH
  }
}
