package dev.clove.cpu.jvm;

import static dev.clove.cpu.jvm.Descriptors.FRAME;
import static dev.clove.cpu.jvm.Descriptors.KERNEL;
import static dev.clove.cpu.jvm.Descriptors.method;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.clove.cpu.lane.Draft;
import dev.clove.cpu.lane.LaneProgram;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessFlag;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Prints a program as a hidden class, which is unloaded once nothing refers to its instance. */
public final class ClassPrinter {
  /** A program, and an instance of its class. */
  public record Loaded(LaneProgram program, Entry entry) {}

  /** The weight of a routine. The JIT's time grows faster than that, and so do its spills. */
  private static final int BUDGET = 1400;

  private static final int SMALLEST_BUDGET = 100;

  /** HotSpot never compiles a method of more bytes. */
  private static final int LONGEST_METHOD = 8000;

  private final LaneProgram program;
  private final Constants constants = new Constants();
  private final Style style;
  private final byte[] bytes;

  private ClassPrinter(LaneProgram program, Style style) {
    this.style = style;
    this.program = program;
    bytes = ClassFile.of().build(KERNEL, this::print);
  }

  /** Cuts a kernel as finely as the JIT needs, and loads it. */
  public static Loaded load(Draft draft, Style style) {
    ClassPrinter printer = new ClassPrinter(draft.finish(BUDGET, style.located()), style);
    for (int budget = BUDGET * 2 / 3;
        budget > SMALLEST_BUDGET && printer.isTooLong();
        budget = budget * 2 / 3) {
      printer = new ClassPrinter(draft.finish(budget, style.located()), style);
    }
    return new Loaded(printer.program, printer.define());
  }

  private boolean isTooLong() {
    return ClassFile.of().parse(bytes).methods().stream()
        .filter(method -> method.flags().has(AccessFlag.PRIVATE))
        .flatMap(method -> method.findAttribute(Attributes.code()).stream())
        .anyMatch(code -> code.codeLength() > LONGEST_METHOD);
  }

  private Entry define() {
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(bytes, constants.values(), true)
          .lookupClass()
          .asSubclass(Entry.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the generated class cannot be loaded", e);
    }
  }

  private void print(ClassBuilder type) {
    type.withFlags(ClassFile.ACC_FINAL).withInterfaceSymbols(Descriptors.of(Entry.class));
    type.withMethodBody(
        INIT_NAME,
        MTD_void,
        0,
        code -> code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void).return_());
    type.withMethodBody(
        "run", method(CD_void, CD_int, FRAME), ClassFile.ACC_PUBLIC, this::dispatch);
    type.withMethodBody("probe", method(CD_void, CD_int), ClassFile.ACC_PUBLIC, this::probe);
    for (int i = 0; i < program.routines().size(); i++) {
      int index = i;
      type.withMethodBody(
          RoutinePrinter.name(program, index),
          RoutinePrinter.signature(program, index),
          ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC,
          code -> new RoutinePrinter(program, index, style, constants, code).print());
    }
    constants.declare(type);
  }

  private void dispatch(CodeBuilder code) {
    select(code, program.phases(), _ -> code.aload(2));
  }

  private void probe(CodeBuilder code) {
    TypeKind item = Descriptors.kind(program.item().type());
    select(
        code,
        program.routines().size(),
        routine -> {
          code.aconst_null();
          if (routine >= program.phases()) {
            code.iconst_0().conversion(TypeKind.INT, item);
          }
        });
  }

  /** Calls the routine, among the first {@code count}, that the method's first parameter names. */
  private void select(CodeBuilder code, int count, IntConsumer arguments) {
    List<SwitchCase> cases =
        IntStream.range(0, count).mapToObj(i -> SwitchCase.of(i, code.newLabel())).toList();
    code.iload(1).tableswitch(cases.getFirst().target(), cases);
    for (SwitchCase routine : cases) {
      int index = routine.caseValue();
      code.labelBinding(routine.target());
      arguments.accept(index);
      code.invokestatic(
              KERNEL, RoutinePrinter.name(program, index), RoutinePrinter.signature(program, index))
          .return_();
    }
  }
}
