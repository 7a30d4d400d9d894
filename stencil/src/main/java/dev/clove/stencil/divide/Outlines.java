package dev.clove.stencil.divide;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Says whether instructions can share a round, and what the blocks then exchange. */
final class Outlines {
  private static final int MOST_WINDOWS = 64;

  /** What a block may hold beyond four times its own size. */
  private static final long SPARE_BYTES = 64 << 20;

  /** A halo of this size costs less than another round, however small the block. */
  private static final long SMALL_HALO = 1 << 20;

  private final Division division;
  private final boolean thrifty;
  private final long mostHeld;
  private final Map<List<Integer>, Optional<Round.Outline>> known = new HashMap<>();

  /** The largest halo of each instruction in a round of its own. */
  private final long[] least;

  /**
   * Refuses a line that needs too much of a block even in a round of its own.
   *
   * @param thrifty whether to keep a halo within a quarter of a block, beyond what a line needs
   */
  Outlines(Division division, boolean thrifty) {
    this.division = division;
    this.thrifty = thrifty;
    mostHeld = 4 * division.blockBytes() + SPARE_BYTES;
    Listing listing = division.listing();
    least = new long[listing.instructions.size()];
    for (int number = 0; number < least.length; number++) {
      for (int block = 0; block < division.blocks(); block++) {
        Demand demand = Demand.of(division, block, List.of(number), MOST_WINDOWS).orElseThrow();
        least[number] = Math.max(least[number], demand.halo());
        if (demand.held() > mostHeld
            && listing.instructions.get(number) instanceof Instruction.Computing line) {
          throw listing.error(
              line,
              "this line cannot be divided: its reads are so scattered that a block of %s MB would have to hold %s MB"
                  .formatted(Math.ceilDiv(division.blockBytes(), 1 << 20), demand.held() >> 20));
        }
      }
    }
  }

  /** Nothing if the instructions are too many for one round. A single one never is. */
  Optional<Round.Outline> of(List<Integer> instructions) {
    return known.computeIfAbsent(instructions, this::outline);
  }

  private Optional<Round.Outline> outline(List<Integer> instructions) {
    long mostHalo =
        instructions.stream().mapToLong(number -> least[number]).max().orElse(0)
            + Math.max(division.blockBytes() / 4, SMALL_HALO);
    List<List<Round.Route>> routes =
        IntStream.range(0, division.blocks())
            .<List<Round.Route>>mapToObj(_ -> new ArrayList<>())
            .toList();
    long sent = 0;
    long computed = 0;
    for (int block = 0; block < division.blocks(); block++) {
      Demand demand = Demand.of(division, block, instructions, MOST_WINDOWS).orElse(null);
      if (demand == null || demand.held() > mostHeld || (thrifty && demand.halo() > mostHalo)) {
        return Optional.empty();
      }
      sent += demand.halo();
      computed += demand.computed();
      for (Window window : demand.windows) {
        int grid = window.grid.number();
        for (int owner : division.owners(grid, window.needed).toArray()) {
          if (owner != block) {
            routes.get(owner).add(new Round.Route(block, window.number, grid, window.needed));
          }
        }
      }
    }
    return Optional.of(new Round.Outline(instructions, routes, sent, computed));
  }
}
