package dev.clove.compiler.check;

import dev.clove.compiler.parse.Specifiers;
import dev.clove.compiler.source.Diagnostics;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.CType.Array;
import dev.clove.compiler.typed.CType.Pointer;
import dev.clove.compiler.typed.CType.Special;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Struct;
import dev.clove.compiler.typed.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** The functions and constants that a unit shares with others, and how they are joined. */
public final class Externals {
  private final Set<Routine> routines = new LinkedHashSet<>();
  private final Set<Symbol> variables = new LinkedHashSet<>();
  private final Set<Object> internal = new HashSet<>();
  private final Set<Routine> overloadable = new HashSet<>();

  /** Those with a declaration that is not just {@code inline}. Only one unit may define them. */
  private final Set<Routine> strong = new HashSet<>();

  Externals() {}

  void declare(Routine routine, Specifiers specifiers, boolean isOverloadable) {
    routines.add(routine);
    if (specifiers.has("static")) {
      internal.add(routine);
    }
    if (!specifiers.has("inline") || specifiers.has("extern") || specifiers.has("kernel")) {
      strong.add(routine);
    }
    if (isOverloadable) {
      overloadable.add(routine);
    }
  }

  void declare(Symbol variable, Specifiers specifiers) {
    variables.add(variable);
    if (specifiers.has("static")) {
      internal.add(variable);
    }
  }

  /** Gives declarations the definitions of other units. Lowering reports those that get none. */
  public static void link(List<Externals> units, Diagnostics diagnostics) {
    if (units.size() > 1) {
      linkRoutines(units, diagnostics);
      linkVariables(units, diagnostics);
    }
  }

  private record Offer(Routine routine, boolean strong, boolean overloadable) {
    boolean answers(Routine wanted, boolean wantedIsOverloadable) {
      return !(overloadable || wantedIsOverloadable) || sameParameters(routine, wanted);
    }
  }

  private static void linkRoutines(List<Externals> units, Diagnostics diagnostics) {
    Map<String, List<Offer>> offers = new HashMap<>();
    for (Externals unit : units) {
      for (Routine routine : unit.routines) {
        if (routine.definition() != null && !unit.internal.contains(routine)) {
          var offer =
              new Offer(
                  routine, unit.strong.contains(routine), unit.overloadable.contains(routine));
          List<Offer> rivals = offers.computeIfAbsent(routine.name(), _ -> new ArrayList<>());
          for (Offer rival : rivals) {
            if (offer.strong && rival.strong && rival.answers(routine, offer.overloadable)) {
              clash(
                  diagnostics,
                  "multiple definitions of",
                  routine.name(),
                  routine.position(),
                  rival.routine.position());
            }
          }
          rivals.add(offer.strong ? 0 : rivals.size(), offer);
        }
      }
    }
    for (Externals unit : units) {
      for (Routine routine : unit.routines) {
        if (routine.definition() == null && !unit.internal.contains(routine)) {
          offers.getOrDefault(routine.name(), List.of()).stream()
              .filter(offer -> offer.answers(routine, unit.overloadable.contains(routine)))
              .findFirst()
              .ifPresent(offer -> resolve(routine, offer.routine, diagnostics));
        }
      }
    }
  }

  private static void resolve(Routine declared, Routine defined, Diagnostics diagnostics) {
    if (sameParameters(declared, defined)
        && compatible(declared.type().result(), defined.type().result(), new HashSet<>())) {
      declared.define(Objects.requireNonNull(defined.definition()));
    } else {
      clash(
          diagnostics,
          "conflicting types for",
          declared.name(),
          declared.position(),
          defined.position());
    }
  }

  private static void linkVariables(List<Externals> units, Diagnostics diagnostics) {
    List<Symbol> shared =
        units.stream()
            .flatMap(
                unit ->
                    unit.variables.stream().filter(variable -> !unit.internal.contains(variable)))
            .toList();
    Map<String, Symbol> definitions = new HashMap<>();
    for (Symbol variable : shared) {
      Symbol rival =
          variable.content() == null ? null : definitions.putIfAbsent(variable.name(), variable);
      // A sampler is a value rather than an object, and headers define them.
      if (rival != null && variable.type() != Special.SAMPLER) {
        clash(
            diagnostics,
            "multiple definitions of",
            variable.name(),
            variable.position(),
            rival.position());
      }
    }
    for (Symbol variable : shared) {
      Symbol defined = definitions.get(variable.name());
      if (variable.content() != null || defined == null) {
        continue;
      }
      if (compatible(variable.type(), defined.type(), new HashSet<>())) {
        variable.resolveTo(defined);
      } else {
        clash(
            diagnostics,
            "conflicting types for",
            variable.name(),
            variable.position(),
            defined.position());
      }
    }
  }

  private static void clash(
      Diagnostics diagnostics, String problem, String name, Position here, Position there) {
    diagnostics.error(here, problem + " '" + name + "'");
    diagnostics.note(there, "another unit defines it here");
  }

  private static boolean sameParameters(Routine one, Routine other) {
    List<CType> left = one.type().parameters();
    List<CType> right = other.type().parameters();
    return left.size() == right.size()
        && IntStream.range(0, left.size())
            .allMatch(i -> compatible(left.get(i), right.get(i), new HashSet<>()));
  }

  /** Each unit has structs of its own, which match if their members do (C99 6.2.7). */
  private static boolean compatible(CType left, CType right, Set<List<Struct>> assumed) {
    if (left instanceof Pointer a && right instanceof Pointer b) {
      return a.space() == b.space() && compatible(a.target(), b.target(), assumed);
    }
    if (left instanceof Array a && right instanceof Array b) {
      return (a.length() == b.length() || !a.isComplete() || !b.isComplete())
          && compatible(a.element(), b.element(), assumed);
    }
    if (left instanceof Struct a && right instanceof Struct b) {
      return !a.isComplete()
          || !b.isComplete()
          || !assumed.add(List.of(a, b))
          || sameMembers(a, b, assumed);
    }
    return left.equals(right);
  }

  private static boolean sameMembers(Struct left, Struct right, Set<List<Struct>> assumed) {
    boolean same = left.bytes() == right.bytes() && left.fields().size() == right.fields().size();
    for (int i = 0; same && i < left.fields().size(); i++) {
      Struct.Field a = left.fields().get(i);
      Struct.Field b = right.fields().get(i);
      same =
          a.name().equals(b.name())
              && a.offset() == b.offset()
              && compatible(a.type(), b.type(), assumed);
    }
    return same;
  }
}
