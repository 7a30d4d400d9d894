package dev.clove.compiler.ir;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A function. Calls point straight at their callee, so the call graph has no cycle. The private
 * {@link Variable}s whose address it takes are its own.
 */
public final class Function {
  private final String name;
  private final List<Parameter> parameters;
  private final Label exit;
  private final List<Statement> body;
  private final @Nullable Op operation;

  /**
   * A jump to {@code exit} returns, and its one parameter, if any, is the result. The body may fall
   * through only if there is none.
   */
  public Function(String name, List<Parameter> parameters, Label exit, List<Statement> body) {
    this(name, parameters, exit, body, null);
  }

  private Function(
      String name,
      List<Parameter> parameters,
      Label exit,
      List<Statement> body,
      @Nullable Op operation) {
    this.name = name;
    this.parameters = List.copyOf(parameters);
    this.exit = exit;
    this.body = List.copyOf(body);
    this.operation = operation;
  }

  /** The same code, known to compute just that operation of its parameters. */
  public Function standingFor(Op computed) {
    return new Function(name, parameters, exit, body, computed);
  }

  /** The operation that a call of it amounts to, if that is known. */
  public @Nullable Op operation() {
    return operation;
  }

  public String name() {
    return name;
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  public Label exit() {
    return exit;
  }

  public List<Statement> body() {
    return body;
  }

  public Type resultType() {
    return exit.parameters().isEmpty() ? Type.VOID : exit.parameters().getFirst().type();
  }

  /** Visits this function's instructions in program order. */
  public void forEachInstruction(Consumer<Instruction> visitor) {
    Statement.walk(
        body,
        statement -> {
          if (statement instanceof Instruction instruction) {
            visitor.accept(instruction);
          }
        });
  }

  @Override
  public String toString() {
    return name;
  }
}
