package dev.clove.stencil.divide;

import dev.clove.Scalar;
import dev.clove.stencil.StencilException;
import dev.clove.stencil.bind.Box;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Cuts a stencil's steps into rounds, and keeps its scalars. A round ends where the halos would get
 * too deep, or where a grid needs a reduction that the blocks have yet to put together. A reduction
 * that nothing looks at before it is computed again is left out.
 */
public final class Conductor {
  /** The most steps in a round, unless the caller says otherwise. */
  private static final int USUAL_DEPTH = 128;

  /** All the blocks, wherever they are. */
  public interface Blocks {
    /** Takes each through a round, and returns their {@link Block#partials} in order. */
    List<double[]> advance(Round round) throws IOException;
  }

  /** An instruction, and the step number that it sees. */
  private record Turn(int number, long step) {}

  private final Listing listing;
  private final Outlines outlines;
  private final int depth;
  private final Supplier<Worker> calculator;
  private final Map<String, Double> scalars;

  /** The value of each store that is a scalar, by its number. */
  private final double[] cells;

  private long steps;
  private boolean started;
  private long rounds;
  private long deepest;
  private long sent;
  private long computed;

  /**
   * Checks that every line can be divided, and else throws {@link StencilException}.
   *
   * @param depth the most steps in a round, or 0 to choose that by the size of the halos
   * @param calculator gives what computes the scalar lines, if there are any
   */
  public Conductor(
      Division division, Map<String, Double> scalars, int depth, Supplier<Worker> calculator) {
    listing = division.listing();
    outlines = new Outlines(division, depth == 0);
    this.depth = depth == 0 ? USUAL_DEPTH : depth;
    this.calculator = calculator;
    this.scalars = new HashMap<>(scalars);
    cells = new double[listing.stores.all().size()];
    scalars.forEach(this::set);
  }

  /** Gives a scalar or a result another value. */
  public void set(String name, double value) {
    if (scalars.replace(name, value) == null && !results().containsKey(name)) {
      throw new IllegalArgumentException("this stencil has no scalar '" + name + "'");
    }
    for (Store store : listing.stores.all()) {
      if (store.role() == Store.Role.RESULT && store.name().equals(name)) {
        cells[store.number()] = rounded(value, store.layout().type());
      }
    }
  }

  /** Runs some steps, after the {@code init} lines if they are the first. */
  public void step(long count, Blocks blocks) throws IOException {
    long end = steps + count;
    List<Turn> ahead = new ArrayList<>();
    if (!started) {
      listing.init.forEach(number -> ahead.add(new Turn(number, 0)));
      started = true;
    }
    boolean finishing = false;
    while (!finishing || !ahead.isEmpty()) {
      for (; steps < end && (ahead.isEmpty() || steps < ahead.getFirst().step() + depth); steps++) {
        listing.step.forEach(number -> ahead.add(new Turn(number, steps)));
      }
      if (steps == end && !finishing) {
        listing.finish.forEach(number -> ahead.add(new Turn(number, end)));
        finishing = true;
      }
      ahead.subList(0, runRound(ahead.subList(0, untilBarrier(ahead)), end, blocks)).clear();
    }
  }

  /** How many turns pass before blocks need a scalar that depends on one of their reductions. */
  private int untilBarrier(List<Turn> turns) {
    var unknown = new BitSet();
    for (int position = 0; position < turns.size(); position++) {
      if (instruction(turns.get(position)) instanceof Instruction.Computing each) {
        boolean waits = inputs(each).anyMatch(unknown::get);
        if (waits && !(each instanceof Instruction.Arithmetic)) {
          return position;
        }
        unknown.set(each.target().number(), waits || each instanceof Instruction.Fold);
      }
    }
    return turns.size();
  }

  /** Runs as many of the turns as suit one round, and returns their number. */
  private int runRound(List<Turn> possible, long end, Blocks blocks) throws IOException {
    for (List<Turn> turns = possible; ; turns = half(turns)) {
      List<Turn> live = live(turns);
      List<Turn> shared =
          live.stream()
              .filter(turn -> !(instruction(turn) instanceof Instruction.Arithmetic))
              .toList();
      Optional<Round.Outline> outline = outlines.of(shared.stream().map(Turn::number).toList());
      if (outline.isPresent()) {
        List<double[]> partials = List.of();
        if (!shared.isEmpty()) {
          partials = blocks.advance(new Round(outline.get(), arguments(live)));
          rounds++;
          long last = Math.min(end - 1, turns.getLast().step());
          deepest = Math.max(deepest, last - turns.getFirst().step() + 1);
          sent += outline.get().sent();
          computed += outline.get().computed();
        }
        conclude(live, partials);
        return turns.size();
      }
    }
  }

  /** Ends with a whole step where it can, so that the next round is like this one. */
  private static List<Turn> half(List<Turn> turns) {
    long first = turns.getFirst().step();
    long middle = first + (turns.getLast().step() - first + 1) / 2;
    long count = turns.stream().filter(turn -> turn.step() < middle).count();
    return turns.subList(0, count > 0 ? (int) count : turns.size() / 2);
  }

  /** Without the scalars that are replaced before anything reads them. */
  private List<Turn> live(List<Turn> turns) {
    var replaced = new BitSet();
    List<Turn> live = new ArrayList<>();
    for (Turn turn : turns.reversed()) {
      if (instruction(turn) instanceof Instruction.Computing each) {
        if (replaced.get(each.target().number())) {
          continue;
        }
        replaced.set(each.target().number(), !(each instanceof Instruction.Update));
        inputs(each).forEach(replaced::clear);
      }
      live.add(turn);
    }
    return live.reversed();
  }

  /** Tries the scalar lines ahead of the round. Blocks use only those that need no reduction. */
  private double[][] arguments(List<Turn> turns) {
    double[] trial = cells.clone();
    List<double[]> arguments = new ArrayList<>();
    for (Turn turn : turns) {
      switch (instruction(turn)) {
        case Instruction.Arithmetic line -> calculate(line, turn, trial);
        case Instruction.Computing each -> arguments.add(values(each, turn, trial));
        case Instruction.Swap _ -> arguments.add(new double[0]);
      }
    }
    return arguments.toArray(double[][]::new);
  }

  private void conclude(List<Turn> turns, List<double[]> partials) {
    int folds = 0;
    for (Turn turn : turns) {
      switch (instruction(turn)) {
        case Instruction.Arithmetic line -> calculate(line, turn, cells);
        case Instruction.Fold fold -> {
          int index = folds++;
          double total = fold.totals().combine(partials.stream().mapToDouble(each -> each[index]));
          double result =
              fold.totals().result(total, fold.boxes().stream().mapToDouble(Box::points).sum());
          cells[fold.target().number()] = rounded(result, fold.reads().formula().precision());
        }
        case Instruction.Update _, Instruction.Swap _ -> {}
      }
    }
  }

  private void calculate(Instruction.Arithmetic line, Turn turn, double[] known) {
    known[line.target().number()] =
        calculator.get().calculate(turn.number(), line, values(line, turn, known));
  }

  private double[] values(Instruction.Computing instruction, Turn turn, double[] known) {
    Reads reads = instruction.reads();
    return reads.parameters().stream()
        .mapToDouble(
            parameter -> {
              Store cell = reads.cells().get(parameter);
              if (cell != null) {
                return known[cell.number()];
              }
              return parameter.equals(Value.Parameter.STEP)
                  ? (double) turn.step()
                  : scalars.getOrDefault(parameter.name(), 0.0);
            })
        .toArray();
  }

  private Instruction instruction(Turn turn) {
    return listing.instructions.get(turn.number());
  }

  private static IntStream inputs(Instruction.Computing instruction) {
    return instruction.reads().cells().values().stream().mapToInt(Store::number);
  }

  private static double rounded(double value, Scalar type) {
    return type == Scalar.FLOAT ? (float) value : value;
  }

  /** The latest value of each scalar that the stencil computes. */
  public Map<String, Double> results() {
    Map<String, Double> results = new LinkedHashMap<>();
    for (Store store : listing.stores.all()) {
      if (store.role() == Store.Role.RESULT) {
        results.put(store.name(), cells[store.number()]);
      }
    }
    return results;
  }

  /** The names of the grids that the stencil changes. */
  public List<String> outputs() {
    return listing.outputs;
  }

  public long rounds() {
    return rounds;
  }

  /** The most steps that a round has had. */
  public long deepest() {
    return deepest;
  }

  /** The bytes of all halos so far. */
  public long sent() {
    return sent;
  }

  /** The bytes of all cells that have been computed, in halos too. */
  public long computed() {
    return computed;
  }
}
