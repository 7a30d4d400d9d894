package dev.clove.check;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Remark;
import dev.clove.compiler.ir.Value;
import dev.clove.cpu.Argument;
import dev.clove.cpu.Printf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The actions of image queries, {@code printf} and the front end's remarks. */
final class Builtins {
  private Builtins() {}

  static Step.Action imageQuery(Op.ImageQuery query, int pointer, int result) {
    return (item, step) -> {
      item.use(step, pointer, Checker.Use.ADDRESS);
      Argument.Image image = item.pointee(pointer).image;
      item.set(
          result,
          image == null
              ? 0
              : switch (query) {
                case WIDTH -> image.width();
                case HEIGHT -> image.height();
                case DEPTH -> image.depth();
                case ARRAY_SIZE -> image.arraySize();
                case CHANNEL_ORDER -> image.channelOrder();
                case CHANNEL_TYPE -> image.channelType();
              });
    };
  }

  static Step.Action print(String format, List<Value> operands, int[] registers) {
    List<Kind> kinds =
        operands.stream()
            .flatMap(
                value -> Collections.nCopies(value.type().width(), value.type().kind()).stream())
            .toList();
    return (item, step) -> {
      item.useAll(step, registers, Checker.Use.ARGUMENT);
      Object[] components = new Object[registers.length];
      for (int i = 0; i < components.length; i++) {
        long bits = item.registers[registers[i]];
        components[i] =
            switch (kinds.get(i)) {
              case F32 -> Float.valueOf(Float.intBitsToFloat((int) bits));
              case F64 -> Double.valueOf(Double.longBitsToDouble(bits));
              case I64 -> Long.valueOf(bits);
              case POINTER -> Long.valueOf(item.memory.address(bits));
              case BOOL, I8, I16, I32 -> Integer.valueOf((int) bits);
            };
      }
      item.group.invocation.printer.accept(Printf.format(format, components));
    };
  }

  static Step.Action remark(Remark remark, int[] operands, int[] result) {
    if (remark instanceof Remark.Subscript(long length)) {
      return (item, step) -> subscript(item, step, operands[0], operands[1], length, result[0]);
    }
    return switch ((Remark.Plain) remark) {
      case PADDING ->
          (item, _) -> {
            for (int i = 0; i < result.length; i++) {
              item.set(result[i], item.registers[operands[i]]);
            }
          };
      case IMAGE_READ -> (item, step) -> pixel(item, step, Access.Mode.READ, operands);
      case IMAGE_WRITE -> (item, step) -> pixel(item, step, Access.Mode.WRITE, operands);
      case COPY_IN -> (item, step) -> copy(item, step, true, operands, result[0]);
      case COPY_OUT -> (item, step) -> copy(item, step, false, operands, result[0]);
      case COPY_END -> (item, _) -> item.copying = false;
      case WAIT -> (item, step) -> await(item, step, operands, result);
    };
  }

  private static void subscript(
      WorkItem item, Step step, int pointer, int index, long length, int result) {
    long value = item.registers[index];
    item.copy(result, pointer);
    if ((value < 0 || value >= length)
        && item.registers[pointer + 1] == 0
        && Pointers.object(item.registers[pointer]) != GlobalMemory.REPORTED) {
      for (Checker checker : item.group.checkers) {
        checker.outsideArray(item, item.site(step), item.pointee(pointer), value, length);
      }
      item.set(result, Pointers.to(GlobalMemory.REPORTED));
    }
  }

  private static void pixel(WorkItem item, Step step, Access.Mode mode, int[] operands) {
    long[] registers = item.registers;
    if (item.useAll(step, operands, Checker.Use.ADDRESS)) {
      item.addressReported = true;
    } else if (registers[operands[4]] != 0) {
      long[] place = {registers[operands[1]], registers[operands[2]], registers[operands[3]]};
      for (Checker checker : item.group.checkers) {
        checker.outsideImage(item, item.site(step), mode, item.pointee(operands[0]), place);
      }
    }
  }

  private static void copy(WorkItem item, Step step, boolean inwards, int[] operands, int result) {
    item.useAll(step, operands, Checker.Use.ARGUMENT);
    long[] values = Arrays.stream(operands).mapToLong(operand -> item.registers[operand]).toArray();
    item.copying = true;
    item.copies++;
    long event = values[0] != 0 ? values[0] : item.copies;
    var copy =
        new AsyncCopy(
            item.site(step), inwards, event, values[1], values[2], values[3], values[4], values[5]);
    for (Checker checker : item.group.checkers) {
      checker.copy(item, copy);
    }
    item.set(result, event);
  }

  /** The one register of {@code scratch} takes each event's address, and then the event. */
  private static void await(WorkItem item, Step step, int[] operands, int[] scratch) {
    item.useAll(step, operands, Checker.Use.ARGUMENT);
    List<Long> events = new ArrayList<>();
    int register = scratch[0];
    for (long i = 0; i < item.registers[operands[0]]; i++) {
      item.set(register, Pointers.add(item.registers[operands[1]], i * Long.BYTES));
      Access access =
          Access.begin(
              item, step, Access.Mode.READ, register, Long.BYTES, scratch, Long.BYTES, Demand.ALL);
      if (access == null) {
        break;
      }
      access.load();
      item.use(step, register, Checker.Use.ARGUMENT);
      events.add(item.registers[register]);
    }
    for (Checker checker : item.group.checkers) {
      checker.await(item, item.site(step), events);
    }
  }
}
