package dev.clove.stencil.parse;

import dev.clove.stencil.model.Position;
import dev.clove.stencil.model.Region;
import dev.clove.stencil.model.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Parses slices and the unions of boxes that they make up. */
final class RangeParser {
  /** Far past any grid, and small enough that index arithmetic cannot overflow. */
  private static final double LARGEST = 0x1p40;

  private final Tokens tokens;

  RangeParser(Tokens tokens) {
    this.tokens = tokens;
  }

  // region = box ("|" box)* ("|" "none")? | (NAME ",")* "..."
  // box    = range ("," range)*
  // range  = NAME | (NAME "=")? slice
  /** An index with no slice gets {@code unstated}. */
  Region region(Slice unstated) {
    if (isOfAnyRank()) {
      return ofAnyRank();
    }
    List<String> indices = List.of();
    List<List<Slice>> boxes = new ArrayList<>();
    do {
      if (!boxes.isEmpty() && !indices.getFirst().equals("none") && tokens.accept("none")) {
        return new Region(indices, boxes, true);
      }
      Position start = tokens.peek().position();
      List<String> names = new ArrayList<>();
      List<Slice> box = new ArrayList<>();
      do {
        boolean named = tokens.peek().kind() == Tokens.Kind.NAME;
        names.add(named ? newIndex(names) : "");
        box.add(!named || tokens.accept("=") ? slice() : unstated);
      } while (tokens.accept(","));
      if (box.size() > Region.MAX_RANK) {
        throw tokens.error(
            start, "a grid has at most " + Region.MAX_RANK + " axes, not " + box.size());
      }
      if (!boxes.isEmpty() && !names.equals(indices)) {
        throw tokens.error(
            start, "each part of a union needs the same indices: " + indices + ", not " + names);
      }
      indices = names;
      boxes.add(box);
    } while (tokens.accept("|"));
    return new Region(indices, boxes, false);
  }

  boolean isOfAnyRank() {
    int ahead = 0;
    while (ahead < 2 * Region.MAX_RANK
        && tokens.peek(ahead).kind() == Tokens.Kind.NAME
        && tokens.peek(ahead + 1).text().equals(",")) {
      ahead += 2;
    }
    return tokens.peek(ahead).text().equals("...");
  }

  Region ofAnyRank() {
    List<String> names = new ArrayList<>();
    while (!tokens.accept("...")) {
      names.add(newIndex(names));
      tokens.expect(",");
    }
    return new Region(names, List.of(), false);
  }

  String newIndex(List<String> earlier) {
    Tokens.Token name = tokens.expect(Tokens.Kind.NAME, "the name of an index");
    if (earlier.contains(name.text())) {
      throw tokens.error(name.position(), "the index " + name + " is given twice");
    }
    return name.text();
  }

  // slice = integer | integer? ":" integer? (":" integer?)?
  Slice slice() {
    Long start = optionalInteger();
    if (!tokens.accept(":")) {
      if (start == null) {
        throw tokens.expected("a range such as i=1:-1");
      }
      return Slice.at(start);
    }
    Long stop = optionalInteger();
    Position position = tokens.peek(1).position();
    long step = tokens.accept(":") ? Objects.requireNonNullElse(optionalInteger(), 1L) : 1;
    if (step == 0) {
      throw tokens.error(position, "the step of a range cannot be 0");
    }
    return new Slice.Stated(start, stop, step);
  }

  private @Nullable Long optionalInteger() {
    if (tokens.peek().kind() == Tokens.Kind.NAME) {
      throw tokens.expected("a whole number (a negative one counts from the end)");
    }
    return tokens.at("-") || tokens.at("+") || tokens.peek().kind() == Tokens.Kind.NUMBER
        ? integer()
        : null;
  }

  // integer = ("-" | "+")? NUMBER
  long integer() {
    long sign = !tokens.accept("+") && tokens.accept("-") ? -1 : 1;
    Tokens.Token number = tokens.expect(Tokens.Kind.NUMBER, "a whole number");
    double value = Double.parseDouble(number.text());
    if (value != Math.rint(value) || value > LARGEST) {
      throw tokens.error(
          number.position(),
          number + (value > LARGEST ? " is too large" : " is not a whole number"));
    }
    return sign * (long) value;
  }
}
