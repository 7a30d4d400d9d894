package dev.clove.cpu.jvm;

import static dev.clove.cpu.jvm.Descriptors.SEGMENT;
import static dev.clove.cpu.jvm.Descriptors.method;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;

/**
 * The loads and stores that {@link Tier#QUICK} code calls. An inlined access costs the JIT a
 * thousand times what an addition does, so these are compiled once, and padded until no JIT would
 * inline them. Java source cannot ask for that.
 */
final class Accessors {
  private static final ClassDesc OWNER = ClassDesc.of(Frame.class.getPackageName(), "Padded");

  /** HotSpot inlines no method of more bytes, however hot. */
  private static final int PADDING = 325;

  private static final Class<? extends MemorySegment> NATIVE = MemorySegment.NULL.getClass();

  static {
    try {
      MethodHandles.lookup().defineClass(ClassFile.of().build(OWNER, Accessors::print));
    } catch (IllegalAccessException e) {
      throw new LinkageError("the accessors cannot be loaded", e);
    }
  }

  private Accessors() {}

  /** Pops a segment and an offset, and pushes the element there. */
  static void load(CodeBuilder code, Element element) {
    code.invokestatic(OWNER, "load", loading(element));
  }

  /** Pops a segment, an offset and the element to store there. */
  static void store(CodeBuilder code, Element element) {
    code.invokestatic(OWNER, "store", storing(element));
  }

  /** Tells the JIT that a segment is native memory, whatever the JDK's profiles have seen. */
  static MemorySegment exact(MemorySegment segment) {
    return NATIVE.cast(segment);
  }

  private static MethodTypeDesc loading(Element element) {
    return method(element.carrier(), SEGMENT, CD_long);
  }

  private static MethodTypeDesc storing(Element element) {
    return method(CD_void, SEGMENT, CD_long, element.carrier());
  }

  private static void print(ClassBuilder type) {
    for (Element element : Element.values()) {
      TypeKind kind = TypeKind.from(element.carrier());
      print(type, "load", loading(element), element, code -> element.get(code).return_(kind));
      print(
          type,
          "store",
          storing(element),
          element,
          code -> element.set(code.loadLocal(kind, code.parameterSlot(2))).return_());
    }
  }

  private static void print(
      ClassBuilder type,
      String name,
      MethodTypeDesc signature,
      Element element,
      Consumer<CodeBuilder> access) {
    type.withMethodBody(
        name,
        signature,
        ClassFile.ACC_STATIC,
        code -> {
          Label start = code.newLabel();
          code.goto_(start);
          for (int i = 0; i < PADDING; i++) {
            code.nop();
          }
          code.labelBinding(start)
              .aload(0)
              .invokestatic(Descriptors.of(Accessors.class), "exact", method(SEGMENT, SEGMENT));
          element.pushLayout(code).lload(1);
          access.accept(code);
        });
  }
}
