package dev.clove.compiler.ir;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks that a function is well formed: its scopes, its types, and where its bodies end. */
public final class Verifier {
  private final Function function;
  private final Set<Function> callees = new HashSet<>();
  private final Set<Object> declared = new HashSet<>();
  private final Set<Value> visible = new HashSet<>();
  private final List<Value> definitions = new ArrayList<>();
  private final Set<Label> enclosing = new HashSet<>();

  private Verifier(Function function) {
    this.function = function;
  }

  /**
   * Checks {@code function} and everything that it calls.
   *
   * @throws IllegalStateException naming the first flaw, with the text of the function that has it
   */
  public static void verify(Function function) {
    Set<Function> seen = new HashSet<>(List.of(function));
    Deque<Function> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      Verifier verifier = new Verifier(pending.remove());
      verifier.function();
      for (Function callee : verifier.callees) {
        if (seen.add(callee)) {
          pending.add(callee);
        }
      }
    }
  }

  private void function() {
    if (function.exit().parameters().size() > 1) {
      throw flaw("the exit has more than one parameter");
    }
    function.parameters().forEach(this::define);
    block(function.exit(), function.body());
  }

  private void body(List<Parameter> parameters, List<Statement> body) {
    int outer = definitions.size();
    parameters.forEach(this::define);
    for (int i = 0; i < body.size(); i++) {
      statement(body.get(i));
      if (i + 1 < body.size() && !Statement.fallsThrough(body.subList(i, i + 1))) {
        throw flaw("a statement follows one that does not fall through");
      }
    }
    while (definitions.size() > outer) {
      visible.remove(definitions.removeLast());
    }
  }

  private void statement(Statement statement) {
    switch (statement) {
      case Instruction instruction -> instruction(instruction);
      case If branch -> {
        use(branch.condition(), branch);
        if (!branch.condition().type().equals(Type.BOOL)) {
          throw flaw("the condition of an if is " + branch.condition().type());
        }
        body(List.of(), branch.then());
        body(List.of(), branch.otherwise());
      }
      case Block block -> {
        block(block.end(), block.body());
        block.end().parameters().forEach(this::define);
      }
      case Loop loop -> {
        arguments(loop.head(), loop.initial(), loop);
        region(loop.head(), loop.head().parameters(), loop.body());
        if (Statement.fallsThrough(loop.body())) {
          throw flaw("the body of loop " + loop.head() + " falls through");
        }
      }
      case Jump jump -> {
        if (!enclosing.contains(jump.target())) {
          throw flaw("a jump to " + jump.target() + " stands outside its region");
        }
        arguments(jump.target(), jump.arguments(), jump);
      }
    }
  }

  private void instruction(Instruction instruction) {
    for (Value operand : instruction.operands()) {
      use(operand, instruction);
    }
    if (!Typing.holds(instruction)) {
      throw flaw(instruction + " cannot take " + Typing.types(instruction.operands()));
    }
    if (instruction.op() instanceof Op.Call call) {
      callees.add(call.callee());
    }
    define(instruction);
  }

  private void block(Label end, List<Statement> body) {
    region(end, List.of(), body);
    if (!end.parameters().isEmpty() && Statement.fallsThrough(body)) {
      throw flaw("control falls through to " + end + ", which has parameters");
    }
  }

  private void region(Label label, List<Parameter> parameters, List<Statement> body) {
    if (!declared.add(label)) {
      throw flaw("label " + label + " belongs to two regions");
    }
    enclosing.add(label);
    body(parameters, body);
    enclosing.remove(label);
  }

  private void arguments(Label label, List<Value> arguments, Statement user) {
    for (Value argument : arguments) {
      use(argument, user);
    }
    List<Type> expected = Typing.types(label.parameters());
    if (!Typing.types(arguments).equals(expected)) {
      throw flaw(label + " takes " + expected + " but is given " + Typing.types(arguments));
    }
  }

  private void define(Value value) {
    if (!declared.add(value)) {
      throw flaw(value + " is defined twice");
    }
    if (!Typing.exists(value.type())) {
      throw flaw(value + " has no valid type");
    }
    visible.add(value);
    definitions.add(value);
  }

  private void use(Value value, Statement user) {
    if (value.type().equals(Type.VOID)) {
      throw flaw(describe(user) + " uses " + value + ", which gives no value");
    }
    if (value instanceof Constant constant) {
      if (constant.type().kind() == Kind.POINTER && !constant.equals(Constant.NULL)) {
        throw flaw(describe(user) + " uses a pointer constant that is not null");
      }
    } else if (!visible.contains(value)) {
      throw flaw(describe(user) + " uses " + value + ", which is not in scope");
    }
  }

  private static String describe(Statement statement) {
    return switch (statement) {
      case Instruction instruction -> instruction.toString();
      case If _ -> "an if";
      case Block block -> "block " + block.end();
      case Loop loop -> "loop " + loop.head();
      case Jump jump -> "a jump to " + jump.target();
    };
  }

  private IllegalStateException flaw(String message) {
    return new IllegalStateException(
        "malformed IR in " + function.name() + ": " + message + "\n" + Printer.print(function));
  }
}
