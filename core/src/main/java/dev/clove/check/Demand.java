package dev.clove.check;

import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which components of a function's vectors it ever uses. A kernel may load a whole vector for some
 * of its components while other work-items write the rest.
 */
final class Demand {
  static final int ALL = -1;

  private final Lifetimes lifetimes;

  /** A bit for each component, by value or by variable in registers. */
  private final Map<Object, Integer> used = new HashMap<>();

  private boolean changed = true;

  Demand(Function function, Lifetimes lifetimes) {
    this.lifetimes = lifetimes;
    List<Statement> statements = new ArrayList<>();
    Statement.walk(function.body(), statements::add);
    while (changed) {
      changed = false;
      statements.reversed().forEach(this::visit);
    }
  }

  /** A bit for each component that is used. A value that has no use at all counts as a whole. */
  int of(Value value) {
    return used.getOrDefault(value, ALL);
  }

  private void visit(Statement statement) {
    switch (statement) {
      case Instruction instruction -> visit(instruction);
      case Loop loop -> loop.initial().forEach(value -> add(value, ALL));
      case Jump jump -> jump.arguments().forEach(value -> add(value, ALL));
      case If _, Block _ -> {}
    }
  }

  private void visit(Instruction in) {
    Lifetimes.Place place = in.operands().isEmpty() ? null : lifetimes.inRegisters(in.operand(0));
    switch (in.op()) {
      case Op.Extract(int component) -> add(in.operand(0), 1 << component);
      case Op.Load _ when place != null -> {
        int components = in.type().isVector() ? used.getOrDefault(in, 0) : 1;
        add(place.variable(), components << (place.offset() / in.type().kind().bytes()));
      }
      case Op.Store _ when place != null -> {
        long first = place.offset() / in.operand(1).type().kind().bytes();
        add(in.operand(1), used.getOrDefault(place.variable(), 0) >> first);
      }
      default -> in.operands().forEach(value -> add(value, ALL));
    }
  }

  private void add(Object holder, int components) {
    int before = used.getOrDefault(holder, 0);
    if ((components & ~before) != 0
        && !(holder instanceof Value value && !value.type().isVector())) {
      used.put(holder, before | components);
      changed = true;
    }
  }
}
