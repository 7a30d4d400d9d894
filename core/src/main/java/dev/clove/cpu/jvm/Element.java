package dev.clove.cpu.jvm;

import static dev.clove.cpu.jvm.Descriptors.SEGMENT;
import static dev.clove.cpu.jvm.Descriptors.method;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.clove.compiler.ir.Kind;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.foreign.ValueLayout;

/** A scalar as a memory segment holds it, at any alignment. */
enum Element {
  BYTE(byte.class, ValueLayout.OfByte.class, "JAVA_BYTE"),
  SHORT(short.class, ValueLayout.OfShort.class, "JAVA_SHORT_UNALIGNED"),
  INT(int.class, ValueLayout.OfInt.class, "JAVA_INT_UNALIGNED"),
  LONG(long.class, ValueLayout.OfLong.class, "JAVA_LONG_UNALIGNED"),
  FLOAT(float.class, ValueLayout.OfFloat.class, "JAVA_FLOAT_UNALIGNED"),
  DOUBLE(double.class, ValueLayout.OfDouble.class, "JAVA_DOUBLE_UNALIGNED");

  private final ClassDesc carrier;
  private final ClassDesc layoutType;
  private final String layout;

  Element(Class<?> carrier, Class<? extends ValueLayout> layoutType, String layout) {
    this.carrier = Descriptors.of(carrier);
    this.layoutType = Descriptors.of(layoutType);
    this.layout = layout;
  }

  static Element of(Kind kind) {
    return switch (kind) {
      case BOOL, I8 -> BYTE;
      case I16 -> SHORT;
      case I32 -> INT;
      case I64, POINTER -> LONG;
      case F32 -> FLOAT;
      case F64 -> DOUBLE;
    };
  }

  ClassDesc carrier() {
    return carrier;
  }

  CodeBuilder pushLayout(CodeBuilder code) {
    return code.getstatic(Descriptors.of(ValueLayout.class), layout, layoutType);
  }

  /** Pops a segment, the layout and an offset, and pushes the element. */
  CodeBuilder get(CodeBuilder code) {
    return code.invokeinterface(SEGMENT, "get", method(carrier, layoutType, CD_long));
  }

  /** Pops a segment, the layout, an offset and the element. */
  CodeBuilder set(CodeBuilder code) {
    return code.invokeinterface(SEGMENT, "set", method(CD_void, layoutType, CD_long, carrier));
  }
}
