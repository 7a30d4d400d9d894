package dev.clove.cpu.jvm;

import static dev.clove.cpu.jvm.Descriptors.FRAME;
import static dev.clove.cpu.jvm.Descriptors.MATH;
import static dev.clove.cpu.jvm.Descriptors.method;
import static java.lang.constant.ConstantDescs.CD_long;

import dev.clove.cpu.lane.LaneOp.Locate;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import dev.clove.cpu.lane.Step;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Prints the check behind each {@link Locate}. Starts and sizes are read on entry to a routine. */
final class Bounds {
  /** One of the frame's arrays, at an object's place. */
  private record Word(String array, Operand object) {}

  private record Limit(Word size, long span) {}

  private final Stack stack;
  private final CodeBuilder code;
  private final Map<Integer, Long> knownBytes;

  /** Offsets that are seen to fit 32 bits become part of an instruction's address. */
  private final long sizeBits;

  private final Map<Word, Integer> words = new HashMap<>();
  private final Map<Limit, Integer> limits = new HashMap<>();

  Bounds(Stack stack, List<Step> routine, Style style) {
    sizeBits = style.small() ? Integer.MAX_VALUE : AllMemory.SIZE_BITS;
    this.stack = stack;
    this.code = stack.code();
    knownBytes = style.knownBytes();
    Step.walk(
        routine,
        step -> {
          if (step instanceof Step.Assign(_, Locate locate, List<Operand> operands)
              && operands.getFirst() instanceof Literal object) {
            preload(object, locate);
          }
        });
  }

  private void preload(Literal object, Locate locate) {
    Word start = new Word("starts", object);
    if (!words.containsKey(start)) {
      push(start, AllMemory.ADDRESS_BITS);
      words.put(start, stack.keep(TypeKind.LONG));
    }
    Limit limit = limit(object, locate);
    if (!limits.containsKey(limit) && !knownBytes.containsKey((int) object.bits())) {
      push(limit);
      limits.put(limit, stack.keep(TypeKind.LONG));
    }
  }

  /** Pushes the address of the span, or throws an {@link IndexOutOfBoundsException}. */
  void locate(Locate locate, Operand object, Operand offset) {
    stack.push(offset);
    push(limit(object, locate));
    code.invokestatic(
        Descriptors.of(Objects.class), "checkIndex", method(CD_long, CD_long, CD_long));
    push(new Word("starts", object), AllMemory.ADDRESS_BITS);
    code.ladd();
  }

  private static Limit limit(Operand object, Locate locate) {
    return new Limit(new Word(locate.writes() ? "writable" : "readable", object), locate.span());
  }

  /** Pushes the number of offsets at which the span fits. */
  private void push(Limit limit) {
    Integer slot = limits.get(limit);
    Long known =
        limit.size().object() instanceof Literal object
            ? knownBytes.get((int) object.bits())
            : null;
    if (slot != null) {
      code.lload(slot);
    } else if (known != null) {
      code.loadConstant(Math.max(known - limit.span() + 1, 0));
    } else {
      push(limit.size(), AllMemory.SIZE_BITS);
      code.loadConstant(limit.span() - 1)
          .lsub()
          .lconst_0()
          .invokestatic(MATH, "max", method(CD_long, CD_long, CD_long))
          .loadConstant(sizeBits)
          .invokestatic(MATH, "min", method(CD_long, CD_long, CD_long))
          .loadConstant(sizeBits)
          .land();
    }
  }

  private void push(Word word, long mask) {
    Integer slot = words.get(word);
    if (slot != null) {
      code.lload(slot);
      return;
    }
    code.aload(Stack.FRAME_SLOT).getfield(FRAME, word.array(), CD_long.arrayType());
    stack.push(word.object());
    code.laload().loadConstant(mask).land();
  }
}
