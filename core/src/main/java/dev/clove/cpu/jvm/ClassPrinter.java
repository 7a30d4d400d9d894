package dev.clove.cpu.jvm;

import static dev.clove.cpu.jvm.Descriptors.FRAME;
import static dev.clove.cpu.jvm.Descriptors.KERNEL;
import static dev.clove.cpu.jvm.Descriptors.method;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.clove.cpu.lane.LaneProgram;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.IntStream;

/** Prints a program as a hidden class, which is unloaded once nothing refers to its instance. */
public final class ClassPrinter {
  private final LaneProgram program;
  private final Constants constants = new Constants();

  private ClassPrinter(LaneProgram program) {
    this.program = program;
  }

  public static Entry load(LaneProgram program) {
    ClassPrinter printer = new ClassPrinter(program);
    byte[] bytes = ClassFile.of().build(KERNEL, printer::print);
    try {
      if (Boolean.getBoolean("dump")) System.err.println(program);
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(bytes, printer.constants.values(), true)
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
    for (int i = 0; i < program.routines().size(); i++) {
      int index = i;
      type.withMethodBody(
          RoutinePrinter.name(program, index),
          RoutinePrinter.signature(program, index),
          ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC,
          code -> new RoutinePrinter(program, index, constants, code).print());
    }
    constants.declare(type);
  }

  private void dispatch(CodeBuilder code) {
    List<SwitchCase> cases =
        IntStream.range(0, program.phases())
            .mapToObj(i -> SwitchCase.of(i, code.newLabel()))
            .toList();
    code.iload(1).tableswitch(cases.getFirst().target(), cases);
    for (SwitchCase phase : cases) {
      int index = phase.caseValue();
      code.labelBinding(phase.target())
          .aload(2)
          .invokestatic(
              KERNEL, RoutinePrinter.name(program, index), RoutinePrinter.signature(program, index))
          .return_();
    }
  }
}
