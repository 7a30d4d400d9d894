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
  private final Tier tier;
  private final List<Handler> handlers = new ArrayList<>();

  MemoryPrinter(Stack stack, Tier tier) {
    this.tier = tier;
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

  private void loadScalar(Kind kind, Site site, List<Operand> operands) {
    Element element = pushScalarPlace(kind, operands);
    guard(
        site,
        operands,
        tier == Tier.QUICK ? () -> Accessors.load(code, element) : () -> element.get(code));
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

  private void storeScalar(Kind kind, Site site, List<Operand> operands, Runnable value) {
    Element element = pushScalarPlace(kind, operands);
    value.run();
    guard(
        site,
        operands,
        tier == Tier.QUICK ? () -> Accessors.store(code, element) : () -> element.set(code));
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

  private Element pushScalarPlace(Kind kind, List<Operand> operands) {
    Element element = Element.of(kind);
    stack.pushObject(operands.get(0));
    if (tier == Tier.OPTIMISED) {
      element.pushLayout(code);
    }
    stack.push(operands.get(1));
    return element;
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
