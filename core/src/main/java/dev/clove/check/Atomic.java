package dev.clove.check;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Variable;

/** An atomic operation. One thread runs all the work-items that share its memory. */
record Atomic(Op.Atomic.Update update, Kind kind, int[] operands, int[] result)
    implements Step.Action {
  @Override
  public void run(WorkItem item, Step step) {
    Access access =
        Access.begin(
            item,
            step,
            Access.Mode.ATOMIC,
            operands[0],
            kind.bytes(),
            result,
            kind.bytes(),
            Demand.ALL);
    int to = result[0];
    if (access == null) {
      item.set(to, 0);
      return;
    }
    access.load();
    long[] registers = item.registers;
    long old = registers[to];
    long oldUnwritten = registers[to + 1];
    Variable oldOrigin = item.origin(to);
    int operand = operands[operands.length - 1];
    registers[to] = kind.normalise(update.apply(old, registers[operands[1]], registers[operand]));
    registers[to + 1] = update == Op.Atomic.Update.EXCHANGE || oldUnwritten == 0 ? 0 : -1;
    for (int i = 1; i < operands.length; i++) {
      if (registers[operands[i] + 1] != 0) {
        registers[to + 1] = -1;
        item.setOrigin(to, item.origin(operands[i]));
      }
    }
    access.store(step, result);
    registers[to] = old;
    registers[to + 1] = oldUnwritten;
    item.setOrigin(to, oldOrigin);
  }
}
