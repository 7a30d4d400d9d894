package dev.clove.compiler.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.source.Position;
import java.util.List;
import org.junit.jupiter.api.Test;

class PrinterTest {
  @Test
  void printsRegionsAndTellsEqualNamesApart() {
    Parameter n = new Parameter("n", Type.I32);
    Parameter counter = new Parameter("n", Type.I32);
    Parameter last = new Parameter("last", Type.I32);
    Label head = new Label("loop", counter);
    Label end = new Label("loop", last);
    Label exit = new Label("exit", new Parameter("result", Type.I32));
    Variable cell = new Variable("cell", Space.LOCAL, 4, 4, List.of(), Position.NONE);
    Builder out = new Builder();
    Runnable iteration =
        () -> {
          out.branch(
              out.compare(Comparison.SLT, counter, n),
              () ->
                  out.emit(
                      new Op.Store(Space.LOCAL, 4),
                      Type.VOID,
                      out.addressOf(cell),
                      Constant.real(Type.F32, 0.1)),
              () -> out.jump(end, counter));
          out.jump(head, out.compute(Arithmetic.ADD, counter, 1));
        };
    List<Statement> body =
        out.region(
            () -> {
              out.block(end, () -> out.loop(head, List.of(Constant.i32(0)), 4, iteration));
              out.jump(exit, last);
            });

    assertThat(Printer.print(new Function("count", List.of(n), exit, body)))
        .isEqualTo(
            """
            function count(%n: i32) -> i32 {
              block loop(%last: i32) {
                loop loop.1(%n.1: i32 = 0) unroll 4 {
                  %0: bool = slt %n.1, %n
                  if %0 {
                    %1: pointer = address_of local @cell[4]
                    store.local %1, 0.1
                  } else {
                    jump loop(%n.1)
                  }
                  %2: i32 = add %n.1, 1
                  jump loop.1(%2)
                }
              }
              return %last
            }
            """);
  }
}
