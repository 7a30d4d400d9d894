package dev.clove.compiler.lower;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.source.CompileException;
import dev.clove.compiler.source.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns a {@link Flow} into blocks and loops, without copying or moving any code.
 *
 * <p>A jump backwards makes a loop from its label to the jump, and a jump forwards makes a block
 * from the jump to its label. Where two overlap, a loop grows downwards and a block upwards until
 * they nest. Only a jump into the middle of a loop costs anything: it enters at the head with a
 * number, by which the head sends it on.
 */
final class Structurer {
  /** How deep the regions of one flow may nest, since every later pass recurses on them. */
  private static final int DEPTH_LIMIT = 512;

  /** A step, or a whole loop. */
  private sealed interface Item {}

  private record Plain(Flow.Step step) implements Item {}

  /** {@code entries} are the labels inside that earlier code jumps to. */
  private record Cycle(Flow.Mark head, List<Flow.Step> body, List<Label> entries) implements Item {}

  /** The statements of the items from {@code first} on. */
  private record Piece(int first, List<Statement> statements, int depth) {}

  private final Position position;

  /** The position is that of the function, for the message if a limit is reached. */
  Structurer(Position position) {
    this.position = position;
  }

  /** Jumps to labels that are not in the flow stay as they are. */
  List<Statement> structure(Flow flow) {
    return sequence(flow.steps(), Map.of(), 0).statements;
  }

  /** {@code outer} has what replaces a jump to the head of the loop that these steps are. */
  private Piece sequence(List<Flow.Step> steps, Map<Label, Jump> outer, int level) {
    requireDepth(level);
    List<Item> items = findLoops(steps);
    Map<Label, Jump> jumps = new HashMap<>(outer);
    Map<Label, Integer> landings = new HashMap<>();
    Label[] ends = new Label[items.size()];
    for (int i = 0; i < items.size(); i++) {
      List<Label> labels = labels(items.get(i));
      for (int number = 0; number < labels.size(); number++) {
        if (number == 0) {
          ends[i] = region(labels.getFirst().name(), labels.size() > 1);
        }
        landings.put(labels.get(number), i);
        jumps.put(labels.get(number), enter(ends[i], number));
      }
    }
    int[] starts = new int[items.size()];
    Arrays.fill(starts, items.size());
    Deque<Piece> pieces = new ArrayDeque<>();
    for (int i = 0; i < items.size(); i++) {
      if (starts[i] < i) {
        pieces.push(block(ends[i], starts[i], pieces));
      }
      Piece piece =
          switch (items.get(i)) {
            case Cycle cycle -> loop(cycle, ends[i].parameters(), level);
            case Plain(Flow.Code code) -> new Piece(i, code.statements(), 0);
            case Plain(Flow.Mark _) -> new Piece(i, List.of(), 0);
          };
      boolean isResolved = true;
      for (Label target : targets(items.get(i), piece)) {
        Integer landing = landings.get(target);
        if (landing != null) {
          starts[landing] = Math.min(starts[landing], i);
        }
        isResolved &= !jumps.containsKey(target);
      }
      pieces.push(
          new Piece(
              i, isResolved ? piece.statements : resolve(piece.statements, jumps), piece.depth));
    }
    return gather(0, pieces);
  }

  private static Set<Label> targets(Item item, Piece piece) {
    return item instanceof Plain(Flow.Code code)
        ? code.targets()
        : Flow.Code.of(piece.statements).targets();
  }

  /** The labels by which a jump forwards arrives at an item. */
  private static List<Label> labels(Item item) {
    List<Label> labels = new ArrayList<>();
    if (item instanceof Plain(Flow.Mark mark)) {
      labels.add(mark.label());
    } else if (item instanceof Cycle cycle) {
      labels.add(cycle.head.label());
      labels.addAll(cycle.entries);
    }
    return labels;
  }

  private static Label region(String name, boolean hasEntries) {
    return hasEntries ? new Label(name, new Parameter("entry", Type.I32)) : new Label(name);
  }

  private static Jump enter(Label label, int number) {
    return new Jump(
        label, label.parameters().isEmpty() ? List.of() : List.of(Constant.i32(number)));
  }

  /** The steps, with each outermost loop as one item. */
  private static List<Item> findLoops(List<Flow.Step> steps) {
    Map<Label, Integer> firstJump = new HashMap<>();
    Map<Label, Integer> lastJump = new HashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      if (steps.get(i) instanceof Flow.Code code) {
        for (Label target : code.targets()) {
          firstJump.putIfAbsent(target, i);
          lastJump.put(target, i);
        }
      }
    }
    List<Item> items = new ArrayList<>();
    int start = 0;
    while (start < steps.size()) {
      int end = start;
      List<Label> entries = new ArrayList<>();
      for (int i = start; i <= end; i++) {
        if (steps.get(i) instanceof Flow.Mark mark) {
          end = Math.max(end, lastJump.getOrDefault(mark.label(), 0));
          if (i > start && firstJump.getOrDefault(mark.label(), i) < start) {
            entries.add(mark.label());
          }
        }
      }
      items.add(
          end == start
              ? new Plain(steps.get(start))
              : new Cycle(
                  (Flow.Mark) steps.get(start), steps.subList(start + 1, end + 1), entries));
      start = end + 1;
    }
    return items;
  }

  private Piece loop(Cycle cycle, List<Parameter> entry, int level) {
    Label head = region(cycle.head.label().name(), !entry.isEmpty());
    List<Flow.Step> steps = new ArrayList<>();
    for (int i = 0; i < cycle.entries.size(); i++) {
      Builder test = new Builder();
      Constant number = Constant.i32(i + 1);
      Label label = cycle.entries.get(i);
      Value arrival = head.parameters().getFirst();
      steps.add(
          Flow.Code.of(
              test.region(
                  () ->
                      test.when(
                          test.compare(Comparison.EQ, arrival, number), () -> test.jump(label)))));
    }
    steps.addAll(cycle.body);
    Piece body = sequence(steps, Map.of(cycle.head.label(), enter(head, 0)), level + 1);
    List<Statement> statements = new ArrayList<>(body.statements);
    boolean ends = Statement.fallsThrough(statements);
    Label done = new Label("done");
    if (ends) {
      statements.add(enter(done, 0));
    }
    Statement loop = new Loop(head, List.copyOf(entry), statements, cycle.head.unroll());
    return new Piece(0, List.of(ends ? new Block(done, List.of(loop)) : loop), body.depth + 1);
  }

  private Piece block(Label end, int start, Deque<Piece> pieces) {
    Piece body = gather(start, pieces);
    List<Statement> statements = new ArrayList<>(body.statements);
    if (!end.parameters().isEmpty() && Statement.fallsThrough(statements)) {
      statements.add(enter(end, 0));
    }
    requireDepth(body.depth + 1);
    return new Piece(body.first, List.of(new Block(end, statements)), body.depth + 1);
  }

  /** Joins the last pieces, back to the one that holds item {@code start}. */
  private static Piece gather(int start, Deque<Piece> pieces) {
    Deque<Piece> taken = new ArrayDeque<>();
    while (!pieces.isEmpty() && (taken.isEmpty() || taken.getFirst().first > start)) {
      taken.push(pieces.pop());
    }
    List<Statement> statements = new ArrayList<>();
    int depth = 0;
    for (Piece piece : taken) {
      if (Statement.fallsThrough(statements)) {
        statements.addAll(piece.statements);
        depth = Math.max(depth, piece.depth);
      }
    }
    return new Piece(taken.isEmpty() ? 0 : taken.getFirst().first, statements, depth);
  }

  private static List<Statement> resolve(List<Statement> body, Map<Label, Jump> jumps) {
    List<Statement> resolved = new ArrayList<>();
    for (Statement statement : body) {
      resolved.add(
          switch (statement) {
            case Jump jump -> jumps.getOrDefault(jump.target(), jump);
            case If branch ->
                new If(
                    branch.condition(),
                    resolve(branch.then(), jumps),
                    resolve(branch.otherwise(), jumps));
            case Block block -> new Block(block.end(), resolve(block.body(), jumps));
            case Loop loop ->
                new Loop(loop.head(), loop.initial(), resolve(loop.body(), jumps), loop.unroll());
            default -> statement;
          });
    }
    return resolved;
  }

  private void requireDepth(int depth) {
    if (depth > DEPTH_LIMIT) {
      throw new CompileException(
          position, "the jumps of this function nest deeper than the maximum of " + DEPTH_LIMIT);
    }
  }
}
