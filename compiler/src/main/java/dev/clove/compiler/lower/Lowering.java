package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.HalfCast;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.source.Diagnostics;
import dev.clove.compiler.source.Position;
import dev.clove.compiler.typed.CType;
import dev.clove.compiler.typed.Datum;
import dev.clove.compiler.typed.HalfRoutines;
import dev.clove.compiler.typed.Numeric;
import dev.clove.compiler.typed.Routine;
import dev.clove.compiler.typed.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lowers a program: its kernels, and the functions and constants that they reach. */
public final class Lowering {
  /** How long a chain of calls may be. Inlining one takes the square of its length. */
  private static final int CALL_DEPTH_LIMIT = 256;

  final Diagnostics diagnostics;
  private final HalfRoutines halves;

  private final Map<Routine, Function> functions = new HashMap<>();
  private final Map<HalfCast, Function> halfCasts = new HashMap<>();

  /** The length of the longest chain of calls that starts in each function. */
  private final Map<Routine, Integer> heights = new HashMap<>();

  private final SequencedSet<Routine> active = new LinkedHashSet<>();
  private final Set<Routine> refused = new HashSet<>();
  private final Map<Symbol, Variable> shared = new HashMap<>();

  /** Reports what only shows when a program is linked, such as recursion. */
  public Lowering(HalfRoutines halves, Diagnostics diagnostics) {
    this.halves = halves;
    this.diagnostics = diagnostics;
  }

  /** The function that a launch of the kernel starts with. */
  public Function entry(Routine kernel) {
    boolean copiesStructs = kernel.type().parameters().stream().anyMatch(CType::isAggregate);
    Function function = copiesStructs ? lower(kernel, true) : function(kernel, kernel.position());
    return Objects.requireNonNull(function);
  }

  /** The function that a call at that position reaches, or null after an error. */
  @Nullable Function function(Routine routine, Position call) {
    if (active.size() + heights.getOrDefault(routine, 0) > CALL_DEPTH_LIMIT) {
      throw diagnostics.fatal(call, "calls nest deeper than the limit of " + CALL_DEPTH_LIMIT);
    }
    Function function = reach(routine, call);
    if (function != null && !active.isEmpty()) {
      heights.merge(active.getLast(), 1 + heights.getOrDefault(routine, 0), Math::max);
    }
    return function;
  }

  /** The function that converts between halves and floats or doubles of that type. */
  Function halfCast(HalfCast.Direction direction, Numeric real, Position call) {
    var codec =
        new HalfCast.Codec(
            Objects.requireNonNull(function(halves.decode(real.width()), call)),
            Objects.requireNonNull(function(halves.encode(real), call)),
            Objects.requireNonNull(function(halves.round(real), call)));
    return halfCasts.computeIfAbsent(
        new HalfCast(direction, codec), cast -> cast.function().standingFor(cast));
  }

  private @Nullable Function reach(Routine routine, Position call) {
    Function function = functions.get(routine);
    if (function != null) {
      return function;
    }
    if (routine.definition() != null && !active.contains(routine)) {
      function = lower(routine, false);
      functions.put(routine, function);
    } else if (refused.add(routine)) {
      diagnostics.error(
          call,
          routine.definition() == null
              ? "function '" + routine.name() + "' is declared but never defined"
              : "recursion is not allowed in OpenCL: this call of '"
                  + routine.name()
                  + "' is within '"
                  + routine.name()
                  + "'");
    }
    return function;
  }

  private Function lower(Routine routine, boolean isEntry) {
    active.add(routine);
    Function function = new Frame(this, routine).lower(isEntry);
    active.remove(routine);
    return function;
  }

  /** A constant or local variable, which is one object to every function. */
  Variable shared(Symbol declared) {
    Symbol symbol = declared.definition();
    Variable variable = shared.get(symbol);
    if (variable != null) {
      return variable;
    }
    NavigableMap<Long, Datum> content = symbol.content();
    if (content == null && symbol.storage() == Space.CONSTANT) {
      diagnostics.error(
          symbol.position(), "variable '" + symbol.name() + "' is declared but never defined");
    }
    List<Variable.Entry> entries = new ArrayList<>();
    List<Symbol> targets = new ArrayList<>();
    if (content != null) {
      content.forEach((offset, datum) -> entries.add(entry(offset, datum, targets)));
    }
    variable = variable(symbol, entries);
    shared.put(symbol, variable);
    targets.forEach(this::shared);
    return variable;
  }

  private Variable.Entry entry(long offset, Datum datum, List<Symbol> targets) {
    return switch (datum) {
      case Datum.Bits(Constant value) -> new Variable.Scalar(offset, value);
      case Datum.Address(Symbol target, long addend) -> {
        targets.add(target);
        yield new Variable.Pointer(offset, () -> shared(target), addend);
      }
    };
  }

  static Variable variable(Symbol symbol, List<Variable.Entry> content) {
    CType type = symbol.type();
    return new Variable(
        symbol.name(),
        symbol.storage(),
        type.bytes(),
        Math.max(type.innermost().bytes(), 1),
        content,
        symbol.position());
  }
}
