package dev.clove.icd;

import static dev.clove.icd.Refusal.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clove.BuildOption;
import dev.clove.CloveException;
import dev.clove.Diagnostic;
import dev.clove.Program;
import dev.clove.Source;
import dev.clove.TranslationUnit;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A program: its source or binary, and what its last build, compilation or link made of that. */
final class ClProgram extends Counted {
  private static final Set<String> LINK_OPTIONS =
      Set.of(
          "-create-library",
          "-enable-link-options",
          "-cl-denorms-are-zero",
          "-cl-no-signed-zeros",
          "-cl-no-signed-zeroes",
          "-cl-unsafe-math-optimizations",
          "-cl-finite-math-only",
          "-cl-fast-relaxed-math");

  private final ClContext context;
  private final byte @Nullable [] source;
  private final @Nullable Binary given;
  private volatile Outcome outcome;
  private int kernels;

  private record Outcome(
      int status,
      String options,
      String log,
      @Nullable Binary binary,
      @Nullable Program executable) {}

  private ClProgram(ClContext context, byte @Nullable [] source, @Nullable Binary given) {
    super(context.platform, context, Cl.INVALID_PROGRAM);
    this.context = context;
    this.source = source;
    this.given = given;
    this.outcome = new Outcome(Cl.BUILD_NONE, "", "", given, null);
  }

  static long createWithSource(Call call) {
    ClContext context = call.context();
    long count = call.count();
    long strings = call.pointer();
    long lengths = call.word();
    require(count > 0, Cl.INVALID_VALUE);
    var text = new ByteArrayOutputStream();
    for (long index = 0; index < count; index++) {
      long string = Native.wordAt(strings, index);
      long length = lengths == 0 ? 0 : Native.wordAt(lengths, index);
      require(string != 0 && length >= 0, Cl.INVALID_VALUE);
      byte[] part = length == 0 ? Native.terminated(string) : Native.bytes(string, length);
      // Programs often pass the size of an array, which counts its terminator.
      int end = part.length;
      while (end > 0 && part[end - 1] == 0) {
        end--;
      }
      text.write(part, 0, end);
    }
    return new ClProgram(context, text.toByteArray(), null).publish();
  }

  static long createWithBinary(Call call) {
    ClContext context = call.context();
    int devices = call.devices();
    require(devices > 0, Cl.INVALID_VALUE);
    require(devices == 1, Cl.INVALID_DEVICE);
    long length = Native.wordAt(call.pointer(), 0);
    long address = Native.wordAt(call.pointer(), 0);
    boolean present = length > 0 && address != 0;
    Optional<Binary> binary = present ? Binary.of(Native.bytes(address, length)) : Optional.empty();
    int status = binary.isPresent() ? Cl.SUCCESS : present ? Cl.INVALID_BINARY : Cl.INVALID_VALUE;
    Native.putIntIfWanted(call.word(), status);
    return new ClProgram(context, null, binary.orElseThrow(() -> new Refusal(status))).publish();
  }

  /** The device has none, so every name is wrong. */
  static long createWithBuiltInKernels(Call call) {
    call.context();
    call.devices();
    throw new Refusal(Cl.INVALID_VALUE);
  }

  @Override
  ClContext context() {
    return context;
  }

  void build(Call call) {
    call.devices();
    String options = call.text();
    Callback done = call.callback();
    require(source != null || given != null, Cl.INVALID_OPERATION);
    Supplier<Outcome> step =
        () -> {
          // Options do not change a binary, but wrong ones are still refused.
          TranslationUnit own = TranslationUnit.of(Source.of(text()), BuildOption.parse(options));
          return linked(options, given == null ? List.of(own) : given.units());
        };
    int status = attempt(options, step, Cl.INVALID_BUILD_OPTIONS, Cl.BUILD_PROGRAM_FAILURE);
    done.tell(handle());
    require(status == Cl.SUCCESS, status);
  }

  void compile(Call call) {
    call.devices();
    String options = call.text();
    long[] headers = call.handles(Cl.INVALID_VALUE);
    long names = call.word();
    require((headers.length == 0) == (names == 0), Cl.INVALID_VALUE);
    Callback done = call.callback();
    require(source != null, Cl.INVALID_OPERATION);
    Source whole = withHeaders(headers, names);
    Supplier<Outcome> step =
        () -> {
          TranslationUnit unit = TranslationUnit.of(whole, BuildOption.parse(options));
          var binary = new Binary(Cl.PROGRAM_BINARY_TYPE_COMPILED_OBJECT, List.of(unit));
          return new Outcome(Cl.BUILD_SUCCESS, options, log(unit.check()), binary, null);
        };
    int status = attempt(options, step, Cl.INVALID_COMPILER_OPTIONS, Cl.COMPILE_PROGRAM_FAILURE);
    done.tell(handle());
    require(status == Cl.SUCCESS, status);
  }

  private Source withHeaders(long[] headers, long names) {
    Source whole = Source.of(text());
    for (int index = 0; index < headers.length; index++) {
      ClProgram header = platform.handles.find(headers[index], ClProgram.class, Cl.INVALID_PROGRAM);
      long name = Native.wordAt(names, index);
      require(name != 0, Cl.INVALID_VALUE);
      require(header.source != null, Cl.INVALID_OPERATION);
      whole = whole.withHeader(Native.text(name), header.text());
    }
    return whole;
  }

  static long link(Call call) {
    ClContext context = call.context();
    call.devices();
    String options = call.text();
    long[] inputs = call.handles(Cl.INVALID_VALUE);
    require(inputs.length > 0, Cl.INVALID_VALUE);
    Callback done = call.callback();
    var units = new ArrayList<TranslationUnit>();
    for (long input : inputs) {
      Binary binary =
          call.platform.handles.find(input, ClProgram.class, Cl.INVALID_PROGRAM).outcome.binary();
      if (binary == null || binary.type() == Cl.PROGRAM_BINARY_TYPE_EXECUTABLE) {
        throw new Refusal(Cl.INVALID_OPERATION);
      }
      units.addAll(binary.units());
    }
    List<String> words = options.isBlank() ? List.of() : List.of(options.strip().split("\\s+"));
    boolean library = words.contains("-create-library");
    require(
        LINK_OPTIONS.containsAll(words) && (library || !words.contains("-enable-link-options")),
        Cl.INVALID_LINKER_OPTIONS);

    var program = new ClProgram(context, null, null);
    Supplier<Outcome> step =
        library
            ? () ->
                new Outcome(
                    Cl.BUILD_SUCCESS,
                    options,
                    "",
                    new Binary(Cl.PROGRAM_BINARY_TYPE_LIBRARY, units),
                    null)
            : () -> program.linked(options, units);
    int status = program.attempt(options, step, Cl.INVALID_LINKER_OPTIONS, Cl.LINK_PROGRAM_FAILURE);
    long handle = program.publish();
    done.tell(handle);
    if (status != Cl.SUCCESS) {
      throw new Refusal(status, handle);
    }
    return handle;
  }

  private Outcome linked(String options, List<TranslationUnit> units) {
    Program program = platform.device.core.link(units);
    return new Outcome(
        Cl.BUILD_SUCCESS,
        options,
        log(program.warnings()),
        new Binary(Cl.PROGRAM_BINARY_TYPE_EXECUTABLE, units),
        program);
  }

  /** Runs a step and keeps its outcome. Gives success, or one of the two errors. */
  private int attempt(String options, Supplier<Outcome> step, int wrongOptions, int failure) {
    synchronized (this) {
      require(kernels == 0 && outcome.status() != Cl.BUILD_IN_PROGRESS, Cl.INVALID_OPERATION);
      outcome = new Outcome(Cl.BUILD_IN_PROGRESS, options, "", given, null);
    }
    try {
      outcome = step.get();
      return Cl.SUCCESS;
    } catch (RuntimeException | Error refused) {
      boolean badOption = refused instanceof IllegalArgumentException;
      String log =
          badOption || refused instanceof CloveException
              ? refused.getMessage()
              : "internal error: " + refused;
      outcome = new Outcome(Cl.BUILD_ERROR, options, log + "\n", given, null);
      return badOption ? wrongOptions : failure;
    }
  }

  private static String log(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(diagnostic -> diagnostic + "\n").collect(Collectors.joining());
  }

  private String text() {
    return source == null ? "" : new String(source, UTF_8);
  }

  Program executable() {
    Program executable = outcome.executable();
    require(executable != null, Cl.INVALID_PROGRAM_EXECUTABLE);
    return Objects.requireNonNull(executable);
  }

  /** Whether its kernels tell of their parameters: a build from source has to ask for that. */
  boolean describesParameters() {
    return source == null || outcome.options().contains("-cl-kernel-arg-info");
  }

  /** Counts its kernel objects, since it cannot be built again while it has any. */
  synchronized void countKernels(int more) {
    kernels += more;
  }

  void answer(Call call) {
    int name = call.integer();
    if (name != Cl.PROGRAM_BINARIES) {
      call.answer(info(name));
      return;
    }
    long pointers = call.room(Long.BYTES);
    if (pointers != 0 && Native.wordAt(pointers, 0) != 0) {
      Native.put(Native.wordAt(pointers, 0), binaryBytes());
    }
  }

  private byte[] binaryBytes() {
    Binary binary = outcome.binary();
    return binary == null ? new byte[0] : binary.toBytes();
  }

  private byte[] info(int name) {
    return switch (name) {
      case Cl.PROGRAM_REFERENCE_COUNT -> referenceCount();
      case Cl.PROGRAM_CONTEXT -> Answer.words(context.handle());
      case Cl.PROGRAM_NUM_DEVICES -> Answer.integer(1);
      case Cl.PROGRAM_DEVICES -> Answer.words(platform.device.handle);
      case Cl.PROGRAM_SOURCE ->
          source == null ? Answer.text("") : Arrays.copyOf(source, source.length + 1);
      case Cl.PROGRAM_BINARY_SIZES -> Answer.words(binaryBytes().length);
      case Cl.PROGRAM_NUM_KERNELS -> Answer.words(executable().kernelNames().size());
      case Cl.PROGRAM_KERNEL_NAMES -> Answer.text(String.join(";", executable().kernelNames()));
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }

  byte[] buildInfo(long device, int name) {
    platform.device(device);
    Outcome now = outcome;
    Binary binary = now.binary();
    return switch (name) {
      case Cl.PROGRAM_BUILD_STATUS -> Answer.integer(now.status());
      case Cl.PROGRAM_BUILD_OPTIONS -> Answer.text(now.options());
      case Cl.PROGRAM_BUILD_LOG -> Answer.text(now.log());
      case Cl.PROGRAM_BINARY_TYPE ->
          Answer.integer(binary == null ? Cl.PROGRAM_BINARY_TYPE_NONE : binary.type());
      default -> throw new Refusal(Cl.INVALID_VALUE);
    };
  }
}
