package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Collects parts of a function's body, for the analyses that need them. */
public final class Surveys {
  private Surveys() {}

  /** The instructions of a loop, at any depth. */
  public static List<Instruction> inside(Loop loop) {
    List<Instruction> inside = new ArrayList<>();
    Statement.walk(
        loop.body(),
        statement -> {
          if (statement instanceof Instruction in) {
            inside.add(in);
          }
        });
    return inside;
  }

  /** All the instructions of the loops in which one passes the test. */
  public static Set<Instruction> inLoopsWith(Function body, Predicate<Instruction> test) {
    Set<Instruction> found = new HashSet<>();
    Statement.walk(
        body.body(),
        statement -> {
          if (statement instanceof Loop loop && inside(loop).stream().anyMatch(test)) {
            found.addAll(inside(loop));
          }
        });
    return found;
  }

  /** The sources, and all that is computed from them. */
  public static Set<Value> following(Function body, Predicate<Instruction> source) {
    Set<Value> found = new HashSet<>();
    for (int before = -1; found.size() > before; ) {
      before = found.size();
      Statement.walk(
          body.body(),
          statement -> {
            switch (statement) {
              case Instruction in -> {
                if (source.test(in) || in.operands().stream().anyMatch(found::contains)) {
                  found.add(in);
                }
              }
              case Loop loop -> pass(loop.head(), loop.initial(), found);
              case Jump jump -> pass(jump.target(), jump.arguments(), found);
              default -> {}
            }
          });
    }
    return found;
  }

  private static void pass(Label target, List<Value> arguments, Set<Value> found) {
    for (int i = 0; i < arguments.size(); i++) {
      if (found.contains(arguments.get(i))) {
        found.add(target.parameters().get(i));
      }
    }
  }
}
