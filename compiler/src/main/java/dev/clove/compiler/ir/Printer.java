package dev.clove.compiler.ir;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/**
 * Writes a function as text for people and tests. Instructions are numbered in program order, and
 * names that clash take a suffix. It also prints a function that is not well formed.
 */
public final class Printer {
  private final Function function;
  private final StringBuilder text = new StringBuilder();
  private final Map<Object, String> names = new HashMap<>();
  private final Map<String, Integer> clashes = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private int numbered;

  private Printer(Function function) {
    this.function = function;
  }

  public static String print(Function function) {
    Printer printer = new Printer(function);
    printer.function();
    return printer.text.toString();
  }

  private void function() {
    Type result = function.resultType();
    String parameters = declarations(function.parameters(), List.of());
    String returns = result.equals(Type.VOID) ? "" : " -> " + result;
    line(
        0,
        "function "
            + function.name()
            + (parameters.isEmpty() ? "()" : parameters)
            + returns
            + " {");
    body(function.body(), 1);
    line(0, "}");
  }

  private void body(List<Statement> body, int depth) {
    for (Statement statement : body) {
      switch (statement) {
        case Instruction instruction -> line(depth, instruction(instruction));
        case Jump jump -> line(depth, jump(jump));
        case If branch -> {
          line(depth, "if " + value(branch.condition()) + " {");
          body(branch.then(), depth + 1);
          if (!branch.otherwise().isEmpty()) {
            line(depth, "} else {");
            body(branch.otherwise(), depth + 1);
          }
          line(depth, "}");
        }
        case Block block -> {
          line(depth, "block " + label(block.end(), List.of()) + " {");
          body(block.body(), depth + 1);
          line(depth, "}");
        }
        case Loop loop -> {
          line(depth, "loop " + label(loop.head(), loop.initial()) + hint(loop.unroll()) + " {");
          body(loop.body(), depth + 1);
          line(depth, "}");
        }
      }
    }
  }

  private static String hint(int unroll) {
    return switch (unroll) {
      case Loop.NO_HINT -> "";
      case Loop.UNROLL_FULLY -> " unroll";
      default -> " unroll " + unroll;
    };
  }

  private String instruction(Instruction instruction) {
    String operands = instruction.operands().isEmpty() ? "" : " " + values(instruction.operands());
    String operation = op(instruction.op()) + operands;
    return instruction.type().equals(Type.VOID)
        ? operation
        : value(instruction) + ": " + instruction.type() + " = " + operation;
  }

  private String jump(Jump jump) {
    String arguments = values(jump.arguments());
    if (jump.target().equals(function.exit())) {
      return ("return " + arguments).strip();
    }
    String target = name(jump.target(), jump.target().name());
    return "jump " + target + (arguments.isEmpty() ? "" : "(" + arguments + ")");
  }

  private String op(Op op) {
    return switch (op) {
      case Op.Arithmetic _, Op.Comparison _, Op.Conversion _, Op.Compose _ -> lower(op);
      case Op.Synchronise _, Op.WorkItem _ -> lower(op);
      case Op.ImageQuery query -> "image_" + lower(query);
      case Op.Extract extract -> "extract." + extract.component();
      case Op.AddressOf(Variable variable) ->
          "address_of %s %s[%d]"
              .formatted(
                  lower(variable.space()), name(variable, "@" + variable.name()), variable.bytes());
      case Op.Load load -> "load." + lower(load.space());
      case Op.Store store -> "store." + lower(store.space());
      case Op.Atomic atomic -> "atomic_" + lower(atomic.update()) + "." + lower(atomic.space());
      case Op.Call call -> "call " + call.callee().name();
      case Op.Native call -> "native " + call.method();
      case Op.Print print -> "print \"" + print.format().replace("\n", "\\n") + "\"";
      case Op.Extension extension -> extension.toString();
    };
  }

  private String label(Label label, List<Value> initial) {
    return name(label, label.name()) + declarations(label.parameters(), initial);
  }

  private String declarations(List<Parameter> parameters, List<Value> initial) {
    StringJoiner list = new StringJoiner(", ", "(", ")").setEmptyValue("");
    for (int i = 0; i < parameters.size(); i++) {
      String start = i < initial.size() ? " = " + value(initial.get(i)) : "";
      list.add(value(parameters.get(i)) + ": " + parameters.get(i).type() + start);
    }
    return list.toString();
  }

  private String values(List<Value> values) {
    StringJoiner list = new StringJoiner(", ");
    for (Value value : values) {
      list.add(value(value));
    }
    return list.toString();
  }

  private String value(Value value) {
    return switch (value) {
      case Constant constant -> constant(constant);
      case Parameter parameter -> name(parameter, "%" + parameter.name());
      case Instruction instruction -> names.computeIfAbsent(instruction, _ -> "%" + numbered++);
    };
  }

  private static String constant(Constant constant) {
    return switch (constant.type().kind()) {
      case BOOL -> Boolean.toString(constant.bits() != 0);
      case I8, I16, I32, I64 -> Long.toString(constant.bits());
      case F32 -> Float.toString((float) constant.real());
      case F64 -> Double.toString(constant.real());
      case POINTER -> "null";
    };
  }

  private String name(Object named, String wish) {
    String name = names.get(named);
    if (name == null) {
      name = wish;
      while (!taken.add(name)) {
        name = wish + "." + clashes.merge(wish, 1, Integer::sum);
      }
      names.put(named, name);
    }
    return name;
  }

  private static String lower(Object constant) {
    return constant.toString().toLowerCase(Locale.ROOT);
  }

  private void line(int depth, String content) {
    text.repeat("  ", depth).append(content).append('\n');
  }
}
