package dev.clove.fuzz;

import java.util.ArrayList;
import java.util.List;

/** What the code at one point of a function may use, and where it may jump. */
final class Scope {
  final List<Place> places = new ArrayList<>();
  final List<Bounded> integers = new ArrayList<>();

  /** Tables of indices, each of which is an index of that table. */
  final List<Place> maps = new ArrayList<>();

  /** The statements that leave this point. */
  final List<Code> exits = new ArrayList<>();

  /** Whether a whole group gets here together, and must stay together for a barrier. */
  boolean convergent;

  int depth;

  /** The most times that one work-item gets here. */
  int visits = 1;

  Scope nested() {
    var inner = new Scope();
    inner.places.addAll(places);
    inner.integers.addAll(integers);
    inner.maps.addAll(maps);
    inner.exits.addAll(exits);
    inner.convergent = convergent;
    inner.depth = depth + 1;
    inner.visits = visits;
    return inner;
  }

  /** A nested scope that, unless {@code uniform}, some work-items of a group may skip. */
  Scope nested(boolean uniform) {
    Scope inner = nested();
    if (convergent && !uniform) {
      inner.convergent = false;
      inner.exits.clear();
    }
    return inner;
  }

  /** Makes {@code break} or {@code continue} refer to a new statement. */
  void allow(String keyword) {
    Code jump = Code.statement(keyword + ";");
    exits.remove(jump);
    exits.add(jump);
  }
}
