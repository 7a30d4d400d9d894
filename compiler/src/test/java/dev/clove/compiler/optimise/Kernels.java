package dev.clove.compiler.optimise;

import dev.clove.compiler.Compiler;
import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Parameter;
import dev.clove.compiler.ir.Rewriter;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Verifier;
import dev.clove.compiler.preprocess.BuildOptions;
import dev.clove.compiler.preprocess.Includes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Compiles small kernels, and looks at what the optimiser leaves of them. */
final class Kernels {
  private Kernels() {}

  static Function lowered(String source) {
    return Compiler.compile("test.cl", source, BuildOptions.NONE, Includes.NONE)
        .kernels()
        .getLast()
        .entry();
  }

  /** The kernel optimised, given a global id in {@code [0, 2^31)}, and simplified again. */
  static Function optimised(String source) {
    Rewriter specialiser =
        new Rewriter(new Folder()) {
          @Override
          protected Value instruction(Instruction original) {
            return original.op().equals(Op.WorkItem.GLOBAL_ID)
                ? out.emit(Interpreter.Item.ID, Type.I64)
                : super.instruction(original);
          }
        };
    Function result = Optimiser.simplify(specialiser.rewrite(Optimiser.optimise(lowered(source))));
    Verifier.verify(result);
    return result;
  }

  /**
   * An optimised kernel with this body, two buffers {@code p} and {@code q} and an int {@code n}.
   */
  static Function kernel(String body) {
    return optimised("kernel void k(global int *p, global int *q, int n) {" + body + "}");
  }

  static <T> List<T> all(Function function, Class<T> kind) {
    List<Statement> statements = new ArrayList<>();
    Statement.walk(function.body(), statements::add);
    return statements.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  static List<Instruction> instructions(Function function, Class<? extends Op> op) {
    return all(function, Instruction.class).stream()
        .filter(step -> op.isInstance(step.op()))
        .toList();
  }

  /** The value of the last store, as a formula. */
  static String stored(Function function) {
    return formula(instructions(function, Op.Store.class).getLast().operand(1));
  }

  static String formula(Value value) {
    return switch (value) {
      case Constant c -> c.type().kind().isFloat() ? "" + c.real() : "" + c.bits();
      case Parameter parameter -> parameter.name();
      case Instruction instruction -> {
        String name =
            switch (instruction.op()) {
              case Op.Extract extract -> "extract" + extract.component();
              case Op.AddressOf address -> "&" + address.variable();
              case Op.Load _ -> "load";
              default -> instruction.op().toString().toLowerCase(Locale.ROOT);
            };
        yield instruction.operands().isEmpty()
            ? name
            : instruction.operands().stream()
                .map(Kernels::formula)
                .collect(Collectors.joining(", ", name + "(", ")"));
      }
    };
  }

  /** The control flow with its loads and stores, without what is pure. */
  static String outline(Function function) {
    return outline(function.body());
  }

  private static String outline(List<Statement> body) {
    return body.stream()
        .map(Kernels::outline)
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" "));
  }

  private static String outline(Statement statement) {
    return switch (statement) {
      case Instruction instruction ->
          switch (instruction.op()) {
            case Op.Load _ -> "load";
            case Op.Store _ -> "store";
            case Op.Synchronise _ -> "barrier";
            case Arithmetic.SDIV -> "divide";
            default -> "";
          };
      case If branch ->
          "if {"
              + outline(branch.then())
              + (branch.otherwise().isEmpty() ? "" : "} else {" + outline(branch.otherwise()))
              + "}";
      case Block block -> "block {" + outline(block.body()) + "}";
      case Loop loop -> "loop {" + outline(loop.body()) + "}";
      case Jump _ -> "jump";
    };
  }
}
