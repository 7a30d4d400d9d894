package dev.clove.compiler.check;

import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Prototype;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Scalar;
import dev.clove.compiler.typed.Term;
import dev.clove.compiler.typed.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses among the functions of one name, by C++'s rule as clang applies it to OpenCL C. */
final class Overloading {
  /** How well an argument suits a parameter, best first. */
  private enum Rank {
    EXACT,
    QUALIFICATION,
    PROMOTION,
    CONVERSION,
    WIDENING,
    /** A pointer to another type, which is only taken where nothing else fits. */
    MISMATCH,
    NONE
  }

  private record Viable(int index, List<CType> parameters, List<Rank> ranks) {
    /** Of two that have the same parameters, the earlier is the better. */
    boolean beats(Viable other) {
      if (ranks.contains(Rank.MISMATCH) != other.ranks.contains(Rank.MISMATCH)) {
        return other.ranks.contains(Rank.MISMATCH);
      }
      for (int i = 0; i < ranks.size(); i++) {
        if (ranks.get(i).compareTo(other.ranks.get(i)) > 0) {
          return false;
        }
      }
      return !ranks.equals(other.ranks)
          || (index < other.index && Qualified.same(parameters, other.parameters));
    }
  }

  private Overloading() {}

  /** The indices of the candidates that fit and that no other beats. */
  static List<Integer> best(List<Prototype> candidates, List<Term> arguments) {
    List<Viable> best = new ArrayList<>();
    for (int i = 0; i < candidates.size(); i++) {
      List<CType> parameters = candidates.get(i).parameters();
      List<Rank> ranks = ranks(arguments, parameters);
      if (ranks == null) {
        continue;
      }
      if (Collections.frequency(ranks, Rank.EXACT) == ranks.size()) {
        return List.of(i);
      }
      Viable viable = new Viable(i, parameters, ranks);
      if (best.stream().noneMatch(other -> other.beats(viable))) {
        best.removeIf(viable::beats);
        best.add(viable);
      }
    }
    return best.stream().map(Viable::index).toList();
  }

  private static @Nullable List<Rank> ranks(List<Term> arguments, List<CType> parameters) {
    if (arguments.size() != parameters.size()) {
      return null;
    }
    List<Rank> ranks = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      ranks.add(rank(arguments.get(i), parameters.get(i)));
    }
    return ranks.contains(Rank.NONE) ? null : ranks;
  }

  private static Rank rank(Term argument, CType to) {
    CType from = argument.type();
    if (Qualified.same(from, to)) {
      return Rank.EXACT;
    }
    if (from instanceof Scalar source && to instanceof Numeric) {
      boolean promotes = to == source.promoted() || (source == Scalar.FLOAT && to == Scalar.DOUBLE);
      return to instanceof Vector ? Rank.WIDENING : promotes ? Rank.PROMOTION : Rank.CONVERSION;
    }
    if ((to instanceof Pointer && Conversions.isNull(argument))
        || (from instanceof Pointer && to == Scalar.BOOL)
        || Conversions.isHandle(argument, to)) {
      return Rank.CONVERSION;
    }
    if (!(from instanceof Pointer source && to instanceof Pointer target)
        || source.space() != target.space()) {
      return Rank.NONE;
    }
    if (!Conversions.pointsToSame(source, target)
        || !target.qualifiers().include(source.qualifiers())) {
      return Qualified.same(source.target(), target.target()) ? Rank.WIDENING : Rank.MISMATCH;
    }
    return Qualified.same(source.target(), target.target()) ? Rank.QUALIFICATION : Rank.CONVERSION;
  }
}
