package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Questions about lists of statements, and changes that keep their values. */
final class Bodies {
  private Bodies() {}

  /** Whether the branch has one arm, which does not fall through. */
  static boolean isGuard(If branch) {
    return branch.otherwise().isEmpty() && !Statement.fallsThrough(branch.then());
  }

  /** The jump that is the last statement, or null. */
  static @Nullable Jump finalJump(List<Statement> body) {
    return !body.isEmpty() && body.getLast() instanceof Jump jump ? jump : null;
  }

  static boolean endsWithJump(List<Statement> body, Label target) {
    Jump jump = finalJump(body);
    return jump != null && jump.target().equals(target);
  }

  static List<Statement> allButLast(List<Statement> body) {
    return body.subList(0, body.size() - 1);
  }

  /** The last statement of a loop that nothing else repeats, or null. */
  static @Nullable Jump onlyBackJump(Loop loop) {
    return endsWithJump(loop.body(), loop.head()) && jumps(loop.body(), loop.head()).size() == 1
        ? finalJump(loop.body())
        : null;
  }

  static List<Jump> jumps(List<Statement> body, Label target) {
    List<Jump> jumps = new ArrayList<>();
    Statement.walk(
        body,
        statement -> {
          if (statement instanceof Jump jump && jump.target().equals(target)) {
            jumps.add(jump);
          }
        });
    return jumps;
  }

  static Map<Label, List<Jump>> jumps(Function function) {
    Map<Label, List<Jump>> jumps = new HashMap<>();
    Statement.walk(
        function.body(),
        statement -> {
          if (statement instanceof Jump jump) {
            jumps.computeIfAbsent(jump.target(), _ -> new ArrayList<>()).add(jump);
          }
        });
    return jumps;
  }

  /** Whether an instruction at any depth has such an operation. */
  static boolean hasInstruction(List<Statement> body, Predicate<Op> wanted) {
    for (Statement statement : body) {
      if (statement instanceof Instruction instruction
          ? wanted.test(instruction.op())
          : regions(statement).stream().anyMatch(region -> hasInstruction(region, wanted))) {
        return true;
      }
    }
    return false;
  }

  /** The values that the statement itself uses, apart from its regions. */
  static List<Value> uses(Statement statement) {
    return switch (statement) {
      case Instruction instruction -> instruction.operands();
      case If branch -> List.of(branch.condition());
      case Block _ -> List.of();
      case Loop loop -> loop.initial();
      case Jump jump -> jump.arguments();
    };
  }

  /** The values that the statement itself defines, apart from its regions. */
  static List<? extends Value> definitions(Statement statement) {
    return switch (statement) {
      case Instruction instruction -> List.of(instruction);
      case Block block -> block.end().parameters();
      case Loop loop -> loop.head().parameters();
      case If _, Jump _ -> List.of();
    };
  }

  static List<List<Statement>> regions(Statement statement) {
    return switch (statement) {
      case Instruction _, Jump _ -> List.of();
      case If branch -> List.of(branch.then(), branch.otherwise());
      case Block block -> List.of(block.body());
      case Loop loop -> List.of(loop.body());
    };
  }

  /** The number of statements and label parameters, at every depth. */
  static int size(List<Statement> body) {
    int size = body.size();
    for (Statement statement : body) {
      size +=
          switch (statement) {
            case Instruction _, Jump _ -> 0;
            case If branch -> size(branch.then()) + size(branch.otherwise());
            case Block block -> block.end().parameters().size() + size(block.body());
            case Loop loop -> loop.initial().size() + size(loop.body());
          };
    }
    return size;
  }

  /** How many regions lie inside one another. */
  static int depth(List<Statement> body) {
    int depth = 0;
    for (Statement statement : body) {
      for (List<Statement> region : regions(statement)) {
        depth = Math.max(depth, 1 + depth(region));
      }
    }
    return depth;
  }

  /** The first position in a function. */
  static Position start(Function function) {
    List<Position> positions = new ArrayList<>();
    function.forEachInstruction(instruction -> positions.add(instruction.position()));
    return positions.stream()
        .filter(p -> !p.equals(Position.NONE))
        .findFirst()
        .orElse(Position.NONE);
  }

  /** The statement with {@code change} applied to each of its bodies. */
  static Statement mapRegions(Statement statement, UnaryOperator<List<Statement>> change) {
    return switch (statement) {
      case Instruction _, Jump _ -> statement;
      case If branch ->
          new If(branch.condition(), change.apply(branch.then()), change.apply(branch.otherwise()));
      case Block block -> new Block(block.end(), change.apply(block.body()));
      case Loop loop -> withBody(loop, change.apply(loop.body()));
    };
  }

  /** The body in which {@code replacement} has appended what stands for each jump to a label. */
  static List<Statement> replaceJumps(
      List<Statement> body, Label target, BiConsumer<Jump, List<Statement>> replacement) {
    List<Statement> result = new ArrayList<>();
    for (Statement statement : body) {
      if (statement instanceof Jump jump && jump.target().equals(target)) {
        replacement.accept(jump, result);
      } else {
        result.add(mapRegions(statement, inner -> replaceJumps(inner, target, replacement)));
      }
    }
    return result;
  }

  static Loop withBody(Loop loop, List<Statement> body) {
    return new Loop(loop.head(), loop.initial(), body, loop.unroll());
  }

  static Function withBody(Function function, List<Statement> body) {
    return new Function(function.name(), function.parameters(), function.exit(), body);
  }

  static Position position(Value value) {
    return value instanceof Instruction instruction ? instruction.position() : Position.NONE;
  }
}
