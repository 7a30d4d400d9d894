package dev.clove.compiler.ir;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.source.Position;
import java.util.List;
import org.junit.jupiter.api.Test;

class VerifierTest {
  private final Parameter x = new Parameter("x", Type.I32);
  private final Label exit = new Label("exit");
  private final Label plain = new Label("plain");
  private final Label valued = new Label("valued", new Parameter("v", Type.I32));
  private final Instruction sum = instruction(Arithmetic.ADD, Type.I32, x, x);

  private static Instruction instruction(Op op, Type type, Value... operands) {
    return new Instruction(op, type, List.of(operands), Position.NONE);
  }

  private static Jump jump(Label target, Value... arguments) {
    return new Jump(target, List.of(arguments));
  }

  private Function function(Statement... body) {
    return new Function("f", List.of(x), exit, List.of(body));
  }

  private void refuses(String flaw, Statement... body) {
    assertThatThrownBy(() -> Verifier.verify(function(body)))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining(flaw);
  }

  @Test
  void aValueIsVisibleOnlyInTheRestOfItsList() {
    Instruction user = instruction(Arithmetic.CLZ, Type.I32, sum);
    Verifier.verify(function(sum, new Block(plain, List.of(user))));
    refuses("not in scope", new Block(plain, List.of(sum)), user);
    refuses("not in scope", user, sum);
    refuses("defined twice", sum, sum);
  }

  @Test
  void aBlocksParametersAreVisibleOnlyAfterIt() {
    Value parameter = valued.parameters().getFirst();
    Verifier.verify(
        function(
            new Block(valued, List.of(jump(valued, x))),
            instruction(Arithmetic.CLZ, Type.I32, parameter)));
    refuses("not in scope", new Block(valued, List.of(jump(valued, parameter))));
  }

  @Test
  void jumpsMatchAnEnclosingLabel() {
    refuses("outside its region", new Block(plain, List.of()), jump(plain));
    refuses("takes [i32] but is given []", new Block(valued, List.of(jump(valued))));
    refuses(
        "takes [i32] but is given [i64]",
        new Block(valued, List.of(jump(valued, Constant.i64(1)))));
    refuses("takes [i32] but is given []", new Loop(valued, List.of(), List.of(jump(exit)), 0));
    refuses("two regions", new Block(plain, List.of()), new Block(plain, List.of()));
  }

  @Test
  void bodiesEndWhereTheyMust() {
    refuses("follows one that does not fall through", jump(exit), sum);
    refuses("which has parameters", new Block(valued, List.of(sum)));
    refuses("loop plain falls through", new Loop(plain, List.of(), List.of(sum), 0));
  }

  @Test
  void operandsHaveTheTypesThatTheirOperationTakes() {
    refuses("cannot take [i32, i64]", instruction(Arithmetic.SHL, Type.I32, x, Constant.i64(1)));
    refuses("cannot take", instruction(Arithmetic.FADD, Type.I32, x, x));
    refuses("cannot take", instruction(Conversion.TRUNCATE, Type.I64, x));
    refuses("cannot take", instruction(Compose.POINTER_ADD, Type.POINTER, Constant.NULL, x));
    refuses("cannot take", instruction(new Op.Load(Space.GLOBAL, 1), Type.BOOL, Constant.NULL));
    refuses("cannot take", instruction(Compose.BUILD, new Type(Kind.I32, 3), x, x));
    refuses("condition of an if is i32", new If(x, List.of(), List.of()));
  }

  @Test
  void calleesAreCheckedToo() {
    Function callee = new Function("broken", List.of(), new Label("exit"), List.of(sum));
    refuses("malformed IR in broken", instruction(new Op.Call(callee), Type.VOID));
  }
}
