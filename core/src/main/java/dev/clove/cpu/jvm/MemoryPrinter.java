package dev.clove.cpu.jvm;

import static dev.clove.cpu.jvm.Descriptors.FRAME;
import static dev.clove.cpu.jvm.Descriptors.SEGMENT;
import static dev.clove.cpu.jvm.Descriptors.method;
import static dev.clove.cpu.jvm.Descriptors.primitive;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Atomic.Update;
import dev.clove.cpu.lane.LaneOp;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Site;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * Prints accesses to objects and to the frame. The JDK's own bounds check guards each one, and a
 * handler, which costs nothing until it runs, turns its exception into a report of the site.
 */
final class MemoryPrinter {
  private static final ClassDesc FAILURE = Descriptors.of(RuntimeException.class);
  private static final ClassDesc ORDER = Descriptors.of(ByteOrder.class);

  /** The API has no vector under this size, so fewer bits pass through a scalar. */
  private static final int SMALLEST_VECTOR = 64;

  private record Handler(Label start, Site site, Operand object, Operand offset) {}

  private final Stack stack;
  private final CodeBuilder code;
  private final List<Handler> handlers = new ArrayList<>();

  MemoryPrinter(Stack stack) {
    this.stack = stack;
    this.code = stack.code();
  }

  void fill(LaneType type, Operand index) {
    if (type.isScalar()) {
      stack.pushArray(type);
      stack.push(index);
      code.arrayLoad(Descriptors.kind(type));
      return;
    }
    ClassDesc owner = VectorPrinter.type(type.kind());
    new VectorPrinter(stack).pushSpecies(type.kind(), stack.registerBits());
    stack.pushArray(type);
    stack.push(index);
    code.invokestatic(
        owner,
        "fromArray",
        method(owner, VectorPrinter.SPECIES, primitive(type).arrayType(), CD_int));
  }

  void spill(Operand index, Operand value) {
    LaneType type = value.type();
    if (type.isScalar()) {
      stack.pushArray(type);
      stack.push(List.of(index, value));
      code.arrayStore(Descriptors.kind(type));
      return;
    }
    new VectorPrinter(stack).pushReceiver(value);
    stack.pushArray(type);
    stack.push(index);
    code.invokevirtual(
        VectorPrinter.type(type.kind()),
        "intoArray",
        method(CD_void, primitive(type).arrayType(), CD_int));
  }

  void load(LaneOp.Load load, LaneType type, List<Operand> operands) {
    Kind element = load.element();
    if (type.isScalar()) {
      loadScalar(element, load.site(), operands);
      return;
    }
    VectorPrinter vectors = new VectorPrinter(stack);
    int size = element.bits() * type.lanes(stack.registerBits());
    if (size < SMALLEST_VECTOR) {
      ClassDesc ints = VectorPrinter.type(Kind.I32);
      vectors.pushSpecies(Kind.I32, stack.registerBits());
      loadScalar(Kind.I32, load.site(), operands);
      code.invokestatic(ints, "broadcast", method(ints, VectorPrinter.SPECIES, CD_int));
      vectors.reinterpret(Kind.I32, element);
    } else {
      ClassDesc owner = VectorPrinter.type(element);
      vectors.pushSpecies(element, size);
      pushPlace(operands);
      guard(
          load.site(),
          operands,
          () ->
              code.invokestatic(
                  owner,
                  "fromMemorySegment",
                  method(owner, VectorPrinter.SPECIES, SEGMENT, CD_long, ORDER)));
    }
    if (element != type.kind()) {
      vectors.castToExactClass(
          element, size < SMALLEST_VECTOR ? stack.registerBits() : size, false);
      vectors.convert(element, type.kind(), stack.registerBits());
    }
  }

  private void loadScalar(Kind element, Site site, List<Operand> operands) {
    ValueLayout layout = pushScalarPlace(element, operands);
    ClassDesc carrier = Descriptors.of(layout.carrier());
    guard(
        site,
        operands,
        () -> code.invokeinterface(SEGMENT, "get", method(carrier, type(layout), CD_long)));
  }

  void store(LaneOp.Store store, List<Operand> operands) {
    Kind element = store.element();
    Operand value = operands.get(2);
    LaneType type = value.type();
    if (type.isScalar()) {
      storeScalar(element, store.site(), operands, () -> stack.push(value));
      return;
    }
    VectorPrinter vectors = new VectorPrinter(stack);
    int size = element.bits() * type.lanes(stack.registerBits());
    if (size < SMALLEST_VECTOR) {
      Runnable packed =
          () -> {
            vectors.pushReceiver(value);
            vectors.convert(type.kind(), element, stack.registerBits());
            vectors.reinterpret(element, Kind.I32);
            code.iconst_0()
                .invokevirtual(VectorPrinter.type(Kind.I32), "lane", method(CD_int, CD_int));
          };
      storeScalar(Kind.I32, store.site(), operands, packed);
      return;
    }
    vectors.pushReceiver(value);
    if (element != type.kind()) {
      vectors.convert(type.kind(), element, size);
    }
    pushPlace(operands);
    List<ClassDesc> parameters = new ArrayList<>(List.of(SEGMENT, CD_long, ORDER));
    if (operands.size() > 3) {
      vectors.pushMask(operands.get(3), element);
      parameters.add(VectorPrinter.MASK);
    }
    guard(
        store.site(),
        operands,
        () ->
            code.invokevirtual(
                VectorPrinter.type(element),
                "intoMemorySegment",
                method(CD_void, parameters.toArray(ClassDesc[]::new))));
  }

  private void storeScalar(Kind element, Site site, List<Operand> operands, Runnable value) {
    ValueLayout layout = pushScalarPlace(element, operands);
    value.run();
    ClassDesc carrier = Descriptors.of(layout.carrier());
    guard(
        site,
        operands,
        () ->
            code.invokeinterface(SEGMENT, "set", method(CD_void, type(layout), CD_long, carrier)));
  }

  void atomic(LaneOp.Atomic atomic, LaneType type, List<Operand> operands) {
    stack.pushObject(operands.getFirst());
    stack.push(operands.subList(1, operands.size()));
    stack.constants().push(code, Update.class, atomic.update());
    ClassDesc word = primitive(type);
    guard(
        atomic.site(),
        operands,
        () ->
            code.invokestatic(
                Descriptors.of(Atomics.class),
                "update",
                method(word, SEGMENT, CD_long, word, word, Descriptors.of(Update.class))));
  }

  private void pushPlace(List<Operand> operands) {
    stack.pushObject(operands.get(0));
    stack.push(operands.get(1));
    code.getstatic(ORDER, "LITTLE_ENDIAN", ORDER);
  }

  private ValueLayout pushScalarPlace(Kind element, List<Operand> operands) {
    ValueLayout layout =
        switch (element) {
          case BOOL, I8 -> ValueLayout.JAVA_BYTE;
          case I16 -> ValueLayout.JAVA_SHORT_UNALIGNED;
          case I32 -> ValueLayout.JAVA_INT_UNALIGNED;
          case I64, POINTER -> ValueLayout.JAVA_LONG_UNALIGNED;
          case F32 -> ValueLayout.JAVA_FLOAT_UNALIGNED;
          case F64 -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
        };
    stack.pushObject(operands.get(0));
    stack.constants().push(code, type(layout), layout, () -> layout);
    stack.push(operands.get(1));
    return layout;
  }

  /** The interface of a layout, such as {@code ValueLayout.OfInt}. */
  private static ClassDesc type(ValueLayout layout) {
    String carrier = layout.carrier().getName();
    return Descriptors.of(ValueLayout.class)
        .nested("Of" + Character.toUpperCase(carrier.charAt(0)) + carrier.substring(1));
  }

  private void guard(Site site, List<Operand> operands, Runnable access) {
    Handler handler = new Handler(code.newLabel(), site, operands.get(0), operands.get(1));
    handlers.add(handler);
    Label start = code.newBoundLabel();
    access.run();
    code.exceptionCatch(start, code.newBoundLabel(), handler.start(), FAILURE);
  }

  /** Prints the handlers, behind the rest of the method. */
  void printHandlers() {
    for (Handler handler : handlers) {
      code.labelBinding(handler.start()).aload(Stack.FRAME_SLOT).swap();
      stack.constants().pushRare(code, handler.site());
      stack.push(List.of(handler.object(), handler.offset()));
      code.invokevirtual(
              FRAME, "fault", method(FAILURE, FAILURE, Descriptors.of(Site.class), CD_int, CD_long))
          .athrow();
    }
  }
}
