package dev.clove.check;

/** Runs a work-item's steps. */
final class Interpreter {
  private Interpreter() {}

  /** Runs to the next barrier, which it leaves in the item, or to the kernel's end. */
  static void run(Step[] steps, WorkItem item) {
    long[] registers = item.registers;
    int next = item.next;
    while (true) {
      Step step = steps[next++];
      long a = registers[step.a];
      long b = registers[step.b];
      long value;
      switch (step.code) {
        case MOVE -> value = a;
        case ADD -> value = a + b;
        case SUB -> value = a - b;
        case MUL -> value = a * b;
        case SDIV -> value = b == 0 ? a : a / b;
        case UDIV -> value = b == 0 ? a : Long.divideUnsigned(unsigned(a, step), unsigned(b, step));
        case SREM -> value = b == 0 ? 0 : a % b;
        case UREM ->
            value = b == 0 ? 0 : Long.remainderUnsigned(unsigned(a, step), unsigned(b, step));
        case AND -> value = a & b;
        case OR -> value = a | b;
        case XOR -> value = a ^ b;
        case SHL -> value = a << count(b, step);
        case SHR -> value = unsigned(a, step) >>> count(b, step);
        case SAR -> value = a >> count(b, step);
        case SMIN -> value = Math.min(a, b);
        case SMAX -> value = Math.max(a, b);
        case EQ -> value = a == b ? 1 : 0;
        case NE -> value = a != b ? 1 : 0;
        case SLT -> value = a < b ? 1 : 0;
        case SLE -> value = a <= b ? 1 : 0;
        case ULT -> value = Long.compareUnsigned(a, b) < 0 ? 1 : 0;
        case ULE -> value = Long.compareUnsigned(a, b) <= 0 ? 1 : 0;
        case SELECT -> value = a != 0 ? b : registers[step.c];
        case ZERO_EXTEND -> value = unsigned(a, step);
        case TRUTH_TO_MASK -> value = -a;
        case FLOAT_ADD -> value = floatBits(single(a) + single(b));
        case FLOAT_SUB -> value = floatBits(single(a) - single(b));
        case FLOAT_MUL -> value = floatBits(single(a) * single(b));
        case FLOAT_DIV -> value = floatBits(single(a) / single(b));
        case FLOAT_FMA ->
            value = floatBits(Math.fma(single(a), single(b), single(registers[step.c])));
        case FLOAT_SQRT -> value = floatBits((float) Math.sqrt(single(a)));
        case FLOAT_LT -> value = single(a) < single(b) ? 1 : 0;
        case FLOAT_LE -> value = single(a) <= single(b) ? 1 : 0;
        case FLOAT_EQ -> value = single(a) == single(b) ? 1 : 0;
        case FLOAT_NE -> value = single(a) != single(b) ? 1 : 0;
        case DOUBLE_ADD -> value = doubleBits(real(a) + real(b));
        case DOUBLE_SUB -> value = doubleBits(real(a) - real(b));
        case DOUBLE_MUL -> value = doubleBits(real(a) * real(b));
        case DOUBLE_DIV -> value = doubleBits(real(a) / real(b));
        case DOUBLE_FMA -> value = doubleBits(Math.fma(real(a), real(b), real(registers[step.c])));
        case DOUBLE_SQRT -> value = doubleBits(Math.sqrt(real(a)));
        case DOUBLE_LT -> value = real(a) < real(b) ? 1 : 0;
        case DOUBLE_LE -> value = real(a) <= real(b) ? 1 : 0;
        case DOUBLE_EQ -> value = real(a) == real(b) ? 1 : 0;
        case DOUBLE_NE -> value = real(a) != real(b) ? 1 : 0;
        case NEGATE_REAL -> value = a ^ (Long.MIN_VALUE >> step.spare);
        case ABSOLUTE_REAL -> value = a & (Long.MAX_VALUE >> step.spare);
        case INT_TO_FLOAT -> value = floatBits((float) a);
        case FLOAT_TO_INT -> value = (int) single(a);
        case POINTER_ADD -> value = Pointers.add(a, b);
        case POINTER_TO_INTEGER -> value = item.memory.address(a);
        case INTEGER_TO_POINTER -> value = item.memory.pointer(a);
        case QUERY -> value = item.answers[step.target + (a < 0 || a > 3 ? 3 : (int) a)];
        case FUNCTION -> value = step.function.applyAsLong(a, b);
        case JUMP -> {
          next = step.target;
          continue;
        }
        case REPEAT -> {
          item.group.poll();
          next = step.target;
          continue;
        }
        case BRANCH -> {
          if (registers[step.a + 1] != 0) {
            item.branchOnUninitialised(step);
          }
          next = a == 0 ? step.target : next;
          continue;
        }
        case CALL, CALL_LIBRARY -> {
          item.call(step, next);
          next = step.target;
          continue;
        }
        case RETURN -> {
          if (item.depth == 0) {
            item.barrier = null;
            return;
          }
          next = item.returns[--item.depth];
          continue;
        }
        case LIBRARY_RESULT -> {
          item.takeLibraryResult(step);
          continue;
        }
        case BARRIER -> {
          item.use(step, step.a, Checker.Use.ARGUMENT);
          item.barrier = step;
          item.next = next;
          return;
        }
        default -> {
          step.action.run(item, step);
          continue;
        }
      }
      long unwritten = registers[step.a + 1] | registers[step.b + 1] | registers[step.c + 1];
      registers[step.to + 1] = unwritten == 0 ? 0 : Definedness.propagate(step, item);
      registers[step.to] = value << step.spare >> step.spare;
    }
  }

  static long unsigned(long value, Step step) {
    return value & (-1L >>> step.operandSpare);
  }

  static int count(long value, Step step) {
    return (int) value & (63 - step.spare);
  }

  private static float single(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  private static double real(long bits) {
    return Double.longBitsToDouble(bits);
  }

  private static long floatBits(float value) {
    return Float.floatToRawIntBits(value);
  }

  private static long doubleBits(double value) {
    return Double.doubleToRawLongBits(value);
  }
}
