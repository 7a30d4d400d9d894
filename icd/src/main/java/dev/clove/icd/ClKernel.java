package dev.clove.icd;

import static dev.clove.icd.Refusal.require;

import dev.clove.BuildException;
import dev.clove.Kernel;
import dev.clove.Local;
import dev.clove.Parameter;
import dev.clove.Program;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A kernel, and the arguments that have been set. */
final class ClKernel extends Counted {
  /** The most work-items that share one register: 16 floats. */
  private static final int PREFERRED_MULTIPLE = 16;

  final Kernel core;
  private final ClProgram program;
  private final @Nullable Argument[] arguments;

  /** What {@code core} gets, the object that must live meanwhile, and the local memory it takes. */
  record Argument(@Nullable Object value, @Nullable ClMemory memory, long localBytes) {}

  private ClKernel(ClProgram program, String name) {
    super(program.platform, program, Cl.INVALID_KERNEL);
    Program executable = program.executable();
    require(executable.kernelNames().contains(name), Cl.INVALID_KERNEL_NAME);
    try {
      this.core = executable.kernel(name);
    } catch (BuildException refused) {
      program.context().report(String.valueOf(refused.getMessage()));
      throw new Refusal(Cl.INVALID_PROGRAM_EXECUTABLE);
    }
    this.program = program;
    this.arguments = new Argument[core.parameters().size()];
  }

  private long attach() {
    program.countKernels(1);
    return publish();
  }

  static long create(Call call) {
    return new ClKernel(call.program(), Native.text(call.pointer())).attach();
  }

  static void createAll(Call call) {
    ClProgram program = call.program();
    List<String> names = program.executable().kernelNames();
    long room = call.count();
    long target = call.word();
    if (target != 0) {
      require(room >= names.size(), Cl.INVALID_VALUE);
      List<ClKernel> kernels = names.stream().map(name -> new ClKernel(program, name)).toList();
      Native.put(target, Answer.words(kernels.stream().mapToLong(ClKernel::attach).toArray()));
    }
    Native.putIntIfWanted(call.word(), names.size());
  }

  @Override
  ClContext context() {
    return program.context();
  }

  @Override
  void destroy() {
    program.countKernels(-1);
  }

  private Parameter parameter(int index) {
    require(index >= 0 && index < arguments.length, Cl.INVALID_ARG_INDEX);
    return core.parameters().get(index);
  }

  synchronized void setArgument(int index, long size, long address) {
    Parameter wanted = parameter(index);
    // After an error it is unset, so that a launch cannot use a value that was meant to be
    // replaced.
    arguments[index] = null;
    arguments[index] =
        switch (wanted) {
          case Parameter.OfValue value -> {
            require(address != 0, Cl.INVALID_ARG_VALUE);
            require(size == value.type().bytes(), Cl.INVALID_ARG_SIZE);
            yield new Argument(MemorySegment.ofArray(Native.bytes(address, size)), null, 0);
          }
          case Parameter.OfPointer pointer when pointer.space() == Parameter.Space.LOCAL -> {
            require(address == 0, Cl.INVALID_ARG_VALUE);
            require(size > 0, Cl.INVALID_ARG_SIZE);
            // More than any device has, and yet too little for a sum to overflow.
            yield new Argument(Local.ofBytes(size), null, Math.min(size, 1L << 40));
          }
          case Parameter.OfPointer pointer -> {
            require(size == Long.BYTES, Cl.INVALID_ARG_SIZE);
            yield address == 0 || Native.wordAt(address, 0) == 0
                ? new Argument(null, null, 0)
                : buffer(pointer, object(size, address, ClBuffer.class, Cl.INVALID_MEM_OBJECT));
          }
          case Parameter.OfImage parameter -> {
            ClImage image = object(size, address, ClImage.class, Cl.INVALID_MEM_OBJECT);
            require(image.layout.shape().kind() == parameter.kind(), Cl.INVALID_MEM_OBJECT);
            require(
                !image.has(parameter.writable() ? Cl.MEM_READ_ONLY : Cl.MEM_WRITE_ONLY),
                Cl.INVALID_ARG_VALUE);
            yield new Argument(image.view, image, 0);
          }
          case Parameter.OfSampler _ ->
              new Argument(
                  object(size, address, ClSampler.class, Cl.INVALID_SAMPLER).value, null, 0);
        };
  }

  /** Views the bytes as the parameter's type where it can, so that a fault counts in elements. */
  private static Argument buffer(Parameter.OfPointer pointer, ClBuffer buffer) {
    long element = pointer.element().bytes();
    boolean whole = element > 0 && buffer.bytes % element == 0;
    return new Argument(whole ? buffer.view.as(pointer.element()) : buffer.view, buffer, 0);
  }

  private <T extends Counted> T object(long size, long address, Class<T> type, int status) {
    require(address != 0, status);
    require(size == Long.BYTES, Cl.INVALID_ARG_SIZE);
    T object = platform.handles.find(Native.wordAt(address, 0), type, status);
    object.requireIn(context());
    return object;
  }

  /** The arguments as they are now, all of which must have been set. */
  synchronized List<Argument> arguments() {
    var all = new ArrayList<Argument>(arguments.length);
    for (Argument argument : arguments) {
      require(argument != null, Cl.INVALID_KERNEL_ARGS);
      all.add(Objects.requireNonNull(argument));
    }
    return all;
  }

  synchronized long localBytes() {
    long bytes = core.declaration().orElseThrow().localBytes();
    for (Argument argument : arguments) {
      bytes += argument == null ? 0 : argument.localBytes();
    }
    return bytes;
  }

  byte[] info(int name) {
    return switch (name) {
      case Cl.KERNEL_FUNCTION_NAME -> Answer.text(core.name());
      case Cl.KERNEL_NUM_ARGS -> Answer.integer(arguments.length);
      case Cl.KERNEL_REFERENCE_COUNT -> referenceCount();
      case Cl.KERNEL_CONTEXT -> Answer.words(context().handle());
      case Cl.KERNEL_PROGRAM -> Answer.words(program.handle());
      case Cl.KERNEL_ATTRIBUTES ->
          Answer.text(String.join(" ", core.declaration().orElseThrow().attributes()));
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }

  byte[] groupInfo(long device, int name) {
    require(device == 0 || device == platform.device.handle, Cl.INVALID_DEVICE);
    List<Integer> required = core.requiredLocalSize();
    return switch (name) {
      case Cl.KERNEL_WORK_GROUP_SIZE -> Answer.words(core.maxGroupSize());
      case Cl.KERNEL_COMPILE_WORK_GROUP_SIZE ->
          Answer.words(
              required.isEmpty()
                  ? new long[3]
                  : required.stream().mapToLong(size -> size).toArray());
      case Cl.KERNEL_LOCAL_MEM_SIZE -> Answer.words(localBytes());
      case Cl.KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE -> Answer.words(PREFERRED_MULTIPLE);
      // The least that it uses: what stays in registers is settled only at a launch.
      case Cl.KERNEL_PRIVATE_MEM_SIZE -> Answer.words(0);
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }

  byte[] argumentInfo(int index, int name) {
    Parameter parameter = parameter(index);
    require(program.describesParameters(), Cl.KERNEL_ARG_INFO_NOT_AVAILABLE);
    Kernel.Declaration written = core.declaration().orElseThrow();
    return switch (name) {
      case Cl.KERNEL_ARG_NAME -> Answer.text(parameter.name());
      case Cl.KERNEL_ARG_TYPE_NAME -> Answer.text(written.typeName(index));
      case Cl.KERNEL_ARG_ADDRESS_QUALIFIER -> Answer.integer(space(parameter));
      case Cl.KERNEL_ARG_ACCESS_QUALIFIER ->
          Answer.integer(
              parameter instanceof Parameter.OfImage image
                  ? image.writable()
                      ? Cl.KERNEL_ARG_ACCESS_WRITE_ONLY
                      : Cl.KERNEL_ARG_ACCESS_READ_ONLY
                  : Cl.KERNEL_ARG_ACCESS_NONE);
      case Cl.KERNEL_ARG_TYPE_QUALIFIER ->
          Answer.words(
              (parameter instanceof Parameter.OfPointer pointer && pointer.readOnly()
                      ? Cl.KERNEL_ARG_TYPE_CONST
                      : 0)
                  | (written.isRestrict(index) ? Cl.KERNEL_ARG_TYPE_RESTRICT : 0)
                  | (written.isVolatile(index) ? Cl.KERNEL_ARG_TYPE_VOLATILE : 0));
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }

  private static int space(Parameter parameter) {
    return switch (parameter) {
      case Parameter.OfPointer pointer ->
          switch (pointer.space()) {
            case GLOBAL -> Cl.KERNEL_ARG_ADDRESS_GLOBAL;
            case CONSTANT -> Cl.KERNEL_ARG_ADDRESS_CONSTANT;
            case LOCAL -> Cl.KERNEL_ARG_ADDRESS_LOCAL;
          };
      case Parameter.OfImage _ -> Cl.KERNEL_ARG_ADDRESS_GLOBAL;
      case Parameter.OfValue _, Parameter.OfSampler _ -> Cl.KERNEL_ARG_ADDRESS_PRIVATE;
    };
  }
}
