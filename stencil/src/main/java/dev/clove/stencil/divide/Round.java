package dev.clove.stencil.divide;

import java.io.Serializable;
import java.util.List;

/**
 * What all blocks do between two exchanges of halos.
 *
 * @param arguments for each instruction, the values of its parameters
 */
public record Round(Outline outline, double[][] arguments) implements Serializable {
  /**
   * What rounds with the same instructions share.
   *
   * @param instructions their numbers in the {@link Listing}
   * @param routes for each block, what it sends
   * @param sent the bytes of all routes
   * @param computed the bytes that all blocks compute, in their halos too
   */
  record Outline(List<Integer> instructions, List<List<Route>> routes, long sent, long computed)
      implements Serializable {}

  /** Cells of a grid that another block needs for one of its windows. */
  record Route(int receiver, int window, int grid, Cells cells) implements Serializable {}

  /** A part of a halo, on its way. */
  public record Parcel(int receiver, int window, Patch patch) implements Serializable {}

  /** Whether any block needs anything of another. */
  public boolean hasHalos() {
    return outline.sent() > 0;
  }

  /** What a block sends to the others before this round. */
  public List<Parcel> parcels(Block sender) {
    return outline.routes().get(sender.number()).stream()
        .map(
            route ->
                new Parcel(
                    route.receiver(),
                    route.window(),
                    sender.grids().get(route.grid()).cut(route.cells())))
        .toList();
  }
}
