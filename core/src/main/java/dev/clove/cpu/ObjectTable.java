package dev.clove.cpu;

import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.signature.DataType;
import dev.clove.compiler.signature.KernelParameter;
import dev.clove.cpu.prepare.Inputs;
import dev.clove.cpu.prepare.Inputs.Property;
import dev.clove.cpu.prepare.MemoryObject;
import dev.clove.cpu.prepare.MemoryObject.Declared;
import dev.clove.cpu.prepare.MemoryObject.Passed;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation.Assumptions;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A kernel's objects: their names, the content of its constants, and what a launch supplies. */
final class ObjectTable {
  /**
   * The inputs of a launch, and the memory that its threads share.
   *
   * @param shared by object, and empty for those of which each thread has a copy
   */
  record Binding(long[] inputs, MemorySegment[] shared, List<Argument> arguments) {}

  /** The alignment of the widest type, {@code long16}. */
  static final int ALIGNMENT = 128;

  private final PreparedKernel kernel;
  private final List<MemoryObject> objects;
  private final Inputs layout;
  private final MemorySegment[] constants;
  private final long localVariables;
  private final long privateVariables;

  ObjectTable(PreparedKernel kernel) {
    this.kernel = kernel;
    objects = kernel.objects();
    layout = kernel.inputs();
    constants = new MemorySegment[objects.size()];
    Arrays.fill(constants, MemorySegment.NULL);

    for (int i = 0; i < constants.length; i++) {
      if (objects.get(i) instanceof Declared(Variable variable)
          && variable.space() == Space.CONSTANT) {
        constants[i] = initialise(variable);
      }
    }
    localVariables = bytesIn(Space.LOCAL);
    privateVariables = bytesIn(Space.PRIVATE);
  }

  private long bytesIn(Space space) {
    return objects.stream()
        .mapToLong(o -> o instanceof Declared(Variable v) && v.space() == space ? v.bytes() : 0)
        .sum();
  }

  private MemorySegment initialise(Variable variable) {
    MemorySegment memory = NativeMemory.variable(variable.bytes(), "'" + variable.name() + "'");
    for (Variable.Entry entry : variable.content()) {
      long bits =
          switch (entry) {
            case Variable.Scalar scalar -> scalar.value().bits();
            case Variable.Pointer pointer ->
                Addresses.of(objects.indexOf(new Declared(pointer.target().get())))
                    + pointer.addend();
          };
      Kind kind = entry instanceof Variable.Scalar s ? s.value().type().kind() : Kind.POINTER;
      MemorySegment.copy(
          MemorySegment.ofArray(new long[] {bits}), 0, memory, entry.offset(), kind.bytes());
    }
    return memory;
  }

  /** How a message names an object. */
  String name(int object) {
    return switch (objects.get(object)) {
      case MemoryObject.Nothing _ -> "through a null or invalid pointer";
      case Passed passed -> "'" + passed.parameter().name() + "'";
      case Declared declared -> "'" + declared.variable().name() + "'";
    };
  }

  /** The unit in which a message counts an object's elements. */
  long elementBytes(int object) {
    return Math.max(
        1,
        switch (objects.get(object)) {
          case Passed passed when passed.parameter().shape() instanceof KernelParameter.Pointer p ->
              p.element().bytes();
          case Declared declared -> declared.variable().elementBytes();
          default -> 1;
        });
  }

  void checkLocalMemory(List<Argument> arguments) {
    long bytes = localVariables;
    for (Argument argument : arguments) {
      if (argument instanceof Argument.Local local) {
        bytes += Math.min(local.bytes(), Long.MAX_VALUE - bytes);
      }
    }
    if (bytes > CpuEngine.MAX_LOCAL_BYTES) {
      throw new IllegalArgumentException(
          "kernel '%s' needs %d bytes of local memory, and cpu has %d"
              .formatted(kernel.signature().name(), bytes, CpuEngine.MAX_LOCAL_BYTES));
    }
  }

  /** How many work-items' private arrays a thread has room for. */
  long mostItems() {
    return CpuEngine.MAX_PRIVATE_BYTES / Math.max(1, privateVariables);
  }

  void checkPrivateMemory(int items) {
    if (items > mostItems()) {
      throw new IllegalArgumentException(
          "kernel '%s' needs %d bytes of private memory for each of %d work-items at a time, and cpu has %d"
              .formatted(
                  kernel.signature().name(), privateVariables, items, CpuEngine.MAX_PRIVATE_BYTES));
    }
  }

  /** The size of each local and private variable, by object, with so many work-items under way. */
  Map<Integer, Long> ownVariables(int items) {
    Map<Integer, Long> sizes = new HashMap<>();
    for (int i = 0; i < objects.size(); i++) {
      if (objects.get(i) instanceof Declared(Variable v) && v.space() != Space.CONSTANT) {
        sizes.put(
            i, v.space() == Space.PRIVATE ? kernel.privateLayout().bytes(i, v, items) : v.bytes());
      }
    }
    return sizes;
  }

  /** Whether no memory can be freed while a launch uses it. */
  boolean areHeld(List<Argument> arguments) {
    for (Argument argument : arguments) {
      if (argument instanceof Argument.Shared shared && !shared.held()) {
        return false;
      }
    }
    return true;
  }

  boolean areSmall(List<Argument> arguments) {
    for (Argument argument : arguments) {
      if (shared(argument).byteSize() > Assumptions.SMALL_LIMIT) {
        return false;
      }
    }
    return true;
  }

  private static MemorySegment shared(Argument argument) {
    return argument instanceof Argument.Shared shared ? shared.content() : MemorySegment.NULL;
  }

  Binding bind(List<Argument> arguments, Grid grid) {
    long[] inputs = new long[layout.length()];
    inputs[Inputs.WORK_DIM] = grid.dimensions();
    for (int d = 0; d < 3; d++) {
      inputs[Inputs.GLOBAL_SIZE + d] = grid.global().get(d);
      inputs[Inputs.GLOBAL_OFFSET + d] = grid.offset().get(d);
    }
    bindScalars(arguments, inputs);
    MemorySegment[] shared = constants.clone();
    for (int i = 0; i < shared.length; i++) {
      if (objects.get(i) instanceof Passed passed) {
        shared[i] = shared(arguments.get(passed.index()));
        if (arguments.get(passed.index()) instanceof Argument.Image image) {
          describe(image, i, inputs);
        }
      } else if (objects.get(i) instanceof Declared(Variable variable)) {
        inputs[layout.index(Property.DECLARED_BYTES, i)] = variable.bytes();
      }
    }
    Binding binding = new Binding(inputs, shared, arguments);
    if (kernel.usesAddresses()) {
      Addresses.assign(kernel, binding);
    }
    return binding;
  }

  private void bindScalars(List<Argument> arguments, long[] inputs) {
    int word = Inputs.ARGUMENTS;
    for (int i = 0; i < arguments.size(); i++) {
      KernelParameter.Shape shape = kernel.signature().parameters().get(i).shape();
      if (!(arguments.get(i) instanceof Argument.Bytes(MemorySegment bytes))) {
        continue;
      }
      if (shape instanceof KernelParameter.Sampler) {
        inputs[word++] = component(bytes, Kind.I32, 0);
      } else if (shape instanceof KernelParameter.ByValue(DataType.Numeric type)) {
        for (int c = 0; c < type.width(); c++) {
          inputs[word++] = component(bytes, type.kind(), c);
        }
      }
    }
  }

  private static long component(MemorySegment bytes, Kind kind, int index) {
    return switch (kind.bytes()) {
      case Byte.BYTES -> bytes.getAtIndex(ValueLayout.JAVA_BYTE, index);
      case Short.BYTES -> bytes.getAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, index);
      case Integer.BYTES -> bytes.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, index);
      default -> bytes.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, index);
    };
  }

  private void describe(Argument.Image image, int object, long[] inputs) {
    inputs[layout.index(Property.WIDTH, object)] = image.width();
    inputs[layout.index(Property.HEIGHT, object)] = image.height();
    inputs[layout.index(Property.DEPTH, object)] = image.depth();
    inputs[layout.index(Property.ARRAY_SIZE, object)] = image.arraySize();
    inputs[layout.index(Property.CHANNEL_ORDER, object)] = image.channelOrder();
    inputs[layout.index(Property.CHANNEL_TYPE, object)] = image.channelType();
  }
}
