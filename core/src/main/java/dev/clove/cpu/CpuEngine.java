package dev.clove.cpu;

import dev.clove.compiler.DeepStack;
import dev.clove.compiler.KernelCode;
import dev.clove.cpu.jvm.Machine;
import dev.clove.cpu.prepare.PreparedKernel;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** Compiles kernels for this JVM, and owns the threads that run them. */
public final class CpuEngine implements AutoCloseable {
  /** The most work-items in a work-group. */
  public static final int MAX_GROUP_ITEMS = 8192;

  /** The most local memory of a work-group. */
  public static final long MAX_LOCAL_BYTES = 4L << 20;

  /** The most memory for the private arrays of the work-items that one thread has under way. */
  static final long MAX_PRIVATE_BYTES = 256L << 20;

  private static final String TOO_NARROW =
      "this processor's SIMD registers are too narrow for the kernel's types";

  final String whyScalar;
  final boolean tiered;
  final Workers workers;
  final Promoter promoter = new Promoter();
  final LongAdder coldNanos = new LongAdder();

  /** Asking loads the Vector API, which a short job never needs. */
  private final Supplier<Machine> machine;

  /**
   * With {@code vectorise} false, or without the Vector API, every kernel takes the scalar path.
   * With {@code tiered} false, it runs its optimised code from the start.
   */
  public CpuEngine(int threads, boolean vectorise, boolean tiered) {
    this(
        threads,
        vectorise && VectorApi.PRESENT ? Machine::current : () -> Machine.SCALAR,
        !vectorise
            ? "vectorising is turned off"
            : VectorApi.PRESENT ? TOO_NARROW : VectorApi.MISSING,
        tiered);
  }

  CpuEngine(int threads, Supplier<Machine> machine, String whyScalar, boolean tiered) {
    this.machine = machine;
    this.whyScalar = whyScalar;
    this.tiered = tiered;
    workers = new Workers(threads);
  }

  Machine machine() {
    return machine.get();
  }

  /** How long threads have run in code that may be replaced. */
  public long coldNanos() {
    return coldNanos.sum();
  }

  /** Whether the JVM has the Vector API and can compile it. */
  public static boolean vectorApiPresent() {
    return Machine.hasVectorModule() && Machine.hasOptimisingCompiler();
  }

  /** Optimises a kernel. Its code is generated when a launch first needs it. */
  public CpuKernel load(KernelCode code) {
    return DeepStack.call(() -> new CpuKernel(PreparedKernel.of(code), this));
  }

  @Override
  public void close() {
    workers.close();
    promoter.close();
  }

  /** Warns, once in the life of a JVM, when the Vector API is wanted and is not there. */
  private static final class VectorApi {
    static final String MISSING =
        Machine.hasVectorModule()
            ? "the JVM was started with -XX:TieredStopAtLevel=1 or -Xint"
            : "the JVM was started without --add-modules " + Machine.VECTOR_MODULE;
    static final boolean PRESENT = vectorApiPresent();

    static {
      if (!PRESENT) {
        System.getLogger("dev.clove")
            .log(System.Logger.Level.WARNING, "Kernels run several times slower: " + MISSING + ".");
      }
    }
  }
}
