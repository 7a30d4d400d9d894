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
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Prints accesses to objects and to the frame. A bounds check guards each one, the JDK's own or
 * that of its {@code Locate}, and a handler, which costs nothing until it runs, turns its exception
 * into a report of the site.
 */
final class MemoryPrinter {
  private static final ClassDesc FAILURE = Descriptors.of(RuntimeException.class);
  private static final ClassDesc ORDER = Descriptors.of(ByteOrder.class);

  /** The API has no vector under this size, so fewer bits pass through a scalar. */
  private static final int SMALLEST_VECTOR = 64;

  private record Handler(Label start, Record site, Operand object, Operand offset) {}

  private final Stack stack;
  private final CodeBuilder code;
  private final Tier tier;
  private final @Nullable Bounds bounds;
  private final List<Handler> handlers = new ArrayList<>();

  /** With {@code bounds}, the accesses are located. */
  MemoryPrinter(Stack stack, Tier tier, @Nullable Bounds bounds) {
    this.bounds = bounds;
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

  void locate(LaneOp.Locate span, List<Operand> operands) {
    handle(
        span,
        operands,
        () -> Objects.requireNonNull(bounds).locate(span, operands.get(0), operands.get(1)));
  }

  void load(LaneOp.Load load, LaneType type, List<Operand> operands) {
    Kind element = load.element();
    if (type.isScalar()) {
      loadScalar(element, load.site(), operands);
      return;
    }
    VectorPrinter vectors = new VectorPrinter(stack);
    int size = element.bits() * load.count();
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
    } else if (size < stack.registerBits()) {
      vectors.pad(element, size);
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
    ClassDesc word = primitive(type);
    String operation = tier == Tier.QUICK ? null : Atomics.operation(atomic.update());
    if (operation != null) {
      stack
          .constants()
          .push(code, VarHandle.class, type == LaneType.INT ? Atomics.INT : Atomics.LONG);
    }
    pushSegment(operands.getFirst());
    pushOffset(bounds == null ? operands : operands.subList(4, 6));
    List<ClassDesc> parameters = new ArrayList<>(List.of(SEGMENT, CD_long, word));
    if (operation == null || atomic.update() == Update.COMPARE_EXCHANGE) {
      stack.push(operands.get(2));
      parameters.add(word);
    }
    stack.push(operands.get(3));
    if (operation == null) {
      stack.constants().push(code, Update.class, atomic.update());
      parameters.add(Descriptors.of(Update.class));
    }
    MethodTypeDesc signature = MethodTypeDesc.of(word, parameters);
    handle(
        atomic.site(),
        operands,
        operation == null
            ? () -> code.invokestatic(Descriptors.of(Atomics.class), "update", signature)
            : () -> code.invokevirtual(Descriptors.of(VarHandle.class), operation, signature));
  }

  private void pushPlace(List<Operand> operands) {
    pushSegment(operands.get(0));
    pushOffset(operands);
    code.getstatic(ORDER, "LITTLE_ENDIAN", ORDER);
  }

  private Element pushScalarPlace(Kind kind, List<Operand> operands) {
    Element element = Element.of(kind);
    pushSegment(operands.get(0));
    if (tier == Tier.OPTIMISED) {
      element.pushLayout(code);
    }
    pushOffset(operands);
    return element;
  }

  private void pushSegment(Operand object) {
    if (bounds == null) {
      stack.pushObject(object);
    } else {
      stack.constants().push(code, SEGMENT, AllMemory.class, AllMemory::segment);
    }
  }

  private void pushOffset(List<Operand> operands) {
    stack.push(operands.get(1));
    if (bounds != null) {
      stack.push(operands.get(0));
      code.ladd();
    }
  }

  private void guard(Site site, List<Operand> operands, Runnable access) {
    if (bounds == null) {
      handle(site, operands, access);
    } else {
      access.run();
    }
  }

  private void handle(Record site, List<Operand> operands, Runnable access) {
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
              FRAME,
              "fault",
              method(FAILURE, FAILURE, Descriptors.of(handler.site().getClass()), CD_int, CD_long))
          .athrow();
    }
  }
}
