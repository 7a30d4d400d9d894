package dev.clove.cpu.lane;

import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Operand.Register;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The lane IR as text. */
final class Listing {
  private final StringBuilder text = new StringBuilder();

  private Listing() {}

  static String of(LaneProgram program) {
    Listing listing = new Listing();
    for (int i = 0; i < program.routines().size(); i++) {
      listing.line(0, (i < program.phases() ? "phase " : "part ") + i);
      listing.print(program.routines().get(i), 1);
    }
    return listing.text.toString();
  }

  private void print(List<Step> steps, int depth) {
    for (Step step : steps) {
      switch (step) {
        case Step.Assign(Register result, LaneOp op, List<Operand> operands) -> {
          String target = result == null ? "" : name(result) + " " + lower(result.type()) + " = ";
          line(depth, target + name(op) + " " + names(operands));
        }
        case Step.Branch branch -> {
          line(depth, "if " + lower(branch.test()) + " " + names(branch.operands()));
          print(branch.then(), depth + 1);
          if (!branch.otherwise().isEmpty()) {
            line(depth, "else");
            print(branch.otherwise(), depth + 1);
          }
        }
        case Step.Region region -> {
          line(depth, (region.loop() ? "loop m" : "block m") + region.mark().number());
          print(region.body(), depth + 1);
        }
        case Step.Goto jump -> line(depth, "goto m" + jump.target().number());
        case Step.Return exit -> line(depth, "return " + exit.code());
        case Step.Barrier _ -> line(depth, "barrier");
        case Step.Declare _ -> {}
      }
    }
  }

  private void line(int depth, String content) {
    text.repeat("  ", depth).append(content.strip()).append('\n');
  }

  private static String name(LaneOp op) {
    return switch (op) {
      case LaneOp.Compute compute -> lower(compute.op());
      case LaneOp.Locate locate -> "locate." + locate.span();
      case LaneOp.Load load -> "load." + load.element();
      case LaneOp.Store store -> "store." + store.element();
      case LaneOp.Atomic atomic -> "atomic." + lower(atomic.update());
      default -> lower(op).replace("[]", "");
    };
  }

  private static String names(List<Operand> operands) {
    return operands.stream().map(Listing::name).collect(Collectors.joining(", "));
  }

  private static String name(Operand operand) {
    return switch (operand) {
      case Register register -> (register.variable() ? "v" : "t") + register.number();
      case Literal(LaneType type, long bits) ->
          type.kind().isFloat()
              ? "0x" + Long.toHexString(type.kind().unsigned(bits))
              : Long.toString(bits);
      case Operand.Table table -> table.lanes().toString();
      case Operand.Input input -> "input" + input.index();
      case Operand.Item _ -> "item";
    };
  }

  private static String lower(Object value) {
    return value.toString().toLowerCase(Locale.ROOT);
  }
}
