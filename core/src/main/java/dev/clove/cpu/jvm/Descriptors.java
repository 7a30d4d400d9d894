package dev.clove.cpu.jvm;

import dev.clove.cpu.lane.LaneType;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.foreign.MemorySegment;

/** The JVM's names for what generated code mentions. */
final class Descriptors {
  static final ClassDesc KERNEL = ClassDesc.of(Frame.class.getPackageName(), "Kernel");
  static final ClassDesc FRAME = of(Frame.class);
  static final ClassDesc SEGMENT = of(MemorySegment.class);
  static final ClassDesc MATH = of(Math.class);

  private Descriptors() {}

  static ClassDesc of(Class<?> type) {
    return ClassDesc.ofDescriptor(type.descriptorString());
  }

  static MethodTypeDesc method(ClassDesc result, ClassDesc... parameters) {
    return MethodTypeDesc.of(result, parameters);
  }

  static TypeKind kind(LaneType type) {
    return switch (type) {
      case INT -> TypeKind.INT;
      case LONG -> TypeKind.LONG;
      case FLOAT -> TypeKind.FLOAT;
      case DOUBLE -> TypeKind.DOUBLE;
      default -> TypeKind.REFERENCE;
    };
  }

  /** The primitive type of a scalar, or of a vector's lanes. */
  static ClassDesc primitive(LaneType type) {
    return kind(type.scalar()).upperBound();
  }

  static ClassDesc box(LaneType type) {
    return switch (type.scalar()) {
      case INT -> ConstantDescs.CD_Integer;
      case LONG -> ConstantDescs.CD_Long;
      case FLOAT -> ConstantDescs.CD_Float;
      default -> ConstantDescs.CD_Double;
    };
  }
}
