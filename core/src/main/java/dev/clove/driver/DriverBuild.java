package dev.clove.driver;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.clove.BuildException;
import dev.clove.Diagnostic;
import dev.clove.backend.Build;
import dev.clove.backend.Executable;
import dev.clove.backend.Signature;
import dev.clove.backend.Translation;
import dev.clove.compiler.Compilation;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A program that a driver built. The driver alone decides whether source is valid. Our front end
 * reads it too, because it knows the layouts behind typedefs and structs, which drivers do not
 * tell.
 */
record DriverBuild(List<DriverKernel> kernels, List<Diagnostic> warnings) implements Build {
  private static final int CL_PROGRAM_NUM_KERNELS = 0x1167;
  private static final int CL_PROGRAM_KERNEL_NAMES = 0x1168;
  private static final int CL_PROGRAM_BUILD_LOG = 0x1183;
  private static final int CL_KERNEL_WORK_GROUP_SIZE = 0x11B0;

  /** What LLVM says after a signal of the JVM's has reached it, in spite of {@link SignalGuard}. */
  private static final String LOST_FILE = "unable to rename temporary";

  private static final int MAX_ATTEMPTS = 4;

  /** What our front end makes of the source: diagnostics, and signatures if it is accepted. */
  private record Reading(List<Signature> signatures, List<Diagnostic> diagnostics, boolean valid) {
    static Reading of(Translation translation) {
      try {
        Compilation compilation = translation.compile();
        return new Reading(
            compilation.kernels().stream().map(code -> Signature.of(code.signature())).toList(),
            Translation.published(compilation.warnings()),
            true);
      } catch (BuildException rejected) {
        return new Reading(List.of(), rejected.diagnostics(), false);
      } catch (RuntimeException ownFault) {
        // A fault in our compiler is no reason to keep a program from the driver's.
        return new Reading(List.of(), List.of(), false);
      }
    }

    /** NVIDIA's driver fails to build a kernel without parameters if it is to describe them. */
    boolean allHaveParameters() {
      return signatures.stream().noneMatch(signature -> signature.parameters().isEmpty());
    }

    Optional<Signature> signature(String name) {
      return signatures.stream().filter(signature -> signature.name().equals(name)).findAny();
    }
  }

  static DriverBuild of(Context context, Translation translation) {
    DriverOptions options = DriverOptions.of(translation.options());
    var lookups = new FlatSource.Lookups(translation.includes(), options.includeDirectories());
    Reading reading =
        Reading.of(
            new Translation(
                translation.name(),
                translation.text(),
                options.forFrontEnd(context.info.supportsHalves()),
                lookups));
    var source = new FlatSource(translation.name(), translation.text(), options, lookups);
    for (int attempt = 1; ; attempt++) {
      try {
        return context.signals.around(() -> attempt(context, options, source, reading));
      } catch (BuildException failure) {
        if (attempt == MAX_ATTEMPTS || !String.valueOf(failure.getMessage()).contains(LOST_FILE)) {
          throw failure;
        }
      }
    }
  }

  private static DriverBuild attempt(
      Context context, DriverOptions options, FlatSource source, Reading reading) {
    MemorySegment program = create(context, source.text());
    try {
      List<Diagnostic> log = build(context, program, options, source, reading);
      return new DriverBuild(
          kernels(context, program, reading), reading.valid() ? reading.diagnostics() : log);
    } finally {
      context.cl.release(Call.RELEASE_PROGRAM, program);
    }
  }

  private static MemorySegment create(Context context, String text) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment string = arena.allocateFrom(text);
      return context.cl.create(
          Call.CREATE_PROGRAM,
          context.handle,
          1,
          arena.allocateFrom(ADDRESS, string),
          arena.allocateFrom(JAVA_LONG, string.byteSize() - 1));
    }
  }

  /** Builds the program, and gives the driver's warnings. */
  private static List<Diagnostic> build(
      Context context,
      MemorySegment program,
      DriverOptions options,
      FlatSource source,
      Reading reading) {
    int status;
    try (Arena arena = Arena.ofConfined()) {
      status =
          context.cl.attempt(
              Call.BUILD_PROGRAM,
              program,
              1,
              arena.allocateFrom(ADDRESS, context.device),
              arena.allocateFrom(options.forDriver(reading.allHaveParameters())),
              NULL,
              NULL);
    }
    if (status == Status.INVALID_BUILD_OPTIONS) {
      throw new IllegalArgumentException(
          context.info + " refuses the build options '" + String.join(" ", options.flags()) + "'");
    }
    String log =
        context.cl.text(Call.GET_BUILD_INFO, program, context.device, CL_PROGRAM_BUILD_LOG);
    if (status == Status.BUILD_PROGRAM_FAILURE || (status != Status.SUCCESS && !log.isEmpty())) {
      throw new BuildException(BuildLog.errors(log, source, reading.diagnostics()));
    }
    OpenCl.check(Call.BUILD_PROGRAM, status);
    return BuildLog.parse(log, source);
  }

  private static List<DriverKernel> kernels(
      Context context, MemorySegment program, Reading reading) {
    if (context.cl.number(Call.GET_PROGRAM_INFO, program, CL_PROGRAM_NUM_KERNELS) == 0) {
      return List.of();
    }
    String names = context.cl.text(Call.GET_PROGRAM_INFO, program, CL_PROGRAM_KERNEL_NAMES);
    var kernels = new ArrayList<DriverKernel>();
    for (String name : names.split(";", -1)) {
      if (!name.isBlank()) {
        kernels.add(kernel(context, program, name.strip(), reading));
      }
    }
    List<String> sourceOrder = reading.signatures().stream().map(Signature::name).toList();
    kernels.sort(Comparator.comparingInt(kernel -> sourceOrder.indexOf(kernel.signature().name())));
    return List.copyOf(kernels);
  }

  private static DriverKernel kernel(
      Context context, MemorySegment program, String name, Reading reading) {
    MemorySegment handle;
    try (Arena arena = Arena.ofConfined()) {
      handle = context.cl.create(Call.CREATE_KERNEL, program, arena.allocateFrom(name));
    }
    try {
      var kernel =
          new DriverKernel(
              handle,
              new KernelQueries(context, handle).signature(name, reading.signature(name)),
              context.cl.number(
                  Call.GET_GROUP_INFO, handle, context.device, CL_KERNEL_WORK_GROUP_SIZE),
              context.info.platform(),
              new ReentrantLock());
      context.releaseWith(kernel, handle);
      return kernel;
    } catch (RuntimeException failure) {
      context.cl.release(Call.RELEASE_KERNEL, handle);
      throw failure;
    }
  }

  @Override
  public List<String> kernelNames() {
    return kernels.stream().map(kernel -> kernel.signature().name()).toList();
  }

  @Override
  public Executable load(String kernelName) {
    return kernels.get(kernelNames().indexOf(kernelName));
  }
}
