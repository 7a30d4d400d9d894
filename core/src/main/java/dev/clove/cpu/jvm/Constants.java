package dev.clove.cpu.jvm;

import static dev.clove.cpu.jvm.Descriptors.KERNEL;
import static dev.clove.cpu.jvm.Descriptors.method;
import static java.lang.constant.ConstantDescs.CD_Class;
import static java.lang.constant.ConstantDescs.CD_List;
import static java.lang.constant.ConstantDescs.CD_MethodHandles;
import static java.lang.constant.ConstantDescs.CD_MethodHandles_Lookup;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The objects that a generated class gets as its class data. */
final class Constants {
  private static final String ALL = "constants";

  private static final int MOST_OPTIONAL_FIELDS = 2000;

  private record Field(String name, ClassDesc type, int index) {}

  private final List<Object> values = new ArrayList<>();
  private final Map<Object, Field> fields = new HashMap<>();

  List<Object> values() {
    return List.copyOf(values);
  }

  /** Whether the initialiser, which is one method, has room for fields that can be done without. */
  boolean hasRoom() {
    return fields.size() < MOST_OPTIONAL_FIELDS;
  }

  /** Pushes an object from a static final field, where the JIT takes it as a constant. */
  void push(CodeBuilder code, ClassDesc type, Object key, Supplier<Object> value) {
    Field field = fields.get(key);
    if (field == null) {
      field = new Field("c" + values.size(), type, values.size());
      values.add(value.get());
      fields.put(key, field);
    }
    code.getstatic(KERNEL, field.name(), field.type());
  }

  void push(CodeBuilder code, Class<?> type, Object value) {
    push(code, Descriptors.of(type), value, () -> value);
  }

  /** Pushes an object that only slow paths need, and so takes no field. */
  void pushRare(CodeBuilder code, Object value) {
    fetch(code, values.size(), Descriptors.of(value.getClass()));
    values.add(value);
  }

  private static void fetch(CodeBuilder code, int index, ClassDesc type) {
    code.getstatic(KERNEL, ALL, CD_List)
        .loadConstant(index)
        .invokeinterface(CD_List, "get", method(CD_Object, CD_int))
        .checkcast(type);
  }

  /** Adds the fields and their initialiser, once all other code is written. */
  void declare(ClassBuilder type) {
    int flags = ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_FINAL;
    type.withField(ALL, CD_List, flags);
    fields.values().forEach(field -> type.withField(field.name(), field.type(), flags));
    type.withMethodBody(
        ConstantDescs.CLASS_INIT_NAME,
        ConstantDescs.MTD_void,
        ClassFile.ACC_STATIC,
        code -> {
          code.invokestatic(CD_MethodHandles, "lookup", method(CD_MethodHandles_Lookup))
              .ldc(ConstantDescs.DEFAULT_NAME)
              .ldc(CD_List)
              .invokestatic(
                  CD_MethodHandles,
                  "classData",
                  method(CD_Object, CD_MethodHandles_Lookup, CD_String, CD_Class))
              .checkcast(CD_List)
              .putstatic(KERNEL, ALL, CD_List);
          for (Field field : fields.values()) {
            fetch(code, field.index(), field.type());
            code.putstatic(KERNEL, field.name(), field.type());
          }
          code.return_();
        });
  }
}
