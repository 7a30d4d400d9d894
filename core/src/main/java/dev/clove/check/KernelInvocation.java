package dev.clove.check;

import dev.clove.compiler.signature.DataType;
import dev.clove.compiler.signature.KernelParameter;
import dev.clove.cpu.Argument;
import java.io.Serial;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of a launch. A run on one thread takes the groups in order, so what it reports is the
 * same every time. A run on several is a trial: at the first doubt it undoes its writes.
 */
final class KernelInvocation {
  /** Ends the run. */
  static final class Halt extends RuntimeException {
    @Serial private static final long serialVersionUID = 1L;

    Halt() {
      super(null, null, false, false);
    }
  }

  final DecodedKernel kernel;
  final NdRange range;
  final GlobalMemory memory;
  final Consumer<String> printer;
  final Findings findings;

  /** A work-item's at its start: the constants and the arguments. */
  final long[] registers;

  private final BooleanSupplier cancelled;
  private final AtomicLong nextGroup = new AtomicLong();
  private final AtomicReference<@Nullable Throwable> crash = new AtomicReference<>();
  private volatile boolean halted;
  private boolean isTrial;

  KernelInvocation(
      DecodedKernel kernel,
      List<Argument> arguments,
      NdRange range,
      Consumer<String> printer,
      BooleanSupplier cancelled) {
    this.kernel = kernel;
    this.range = range;
    this.printer = printer;
    this.cancelled = cancelled;
    memory = new GlobalMemory(kernel, arguments);
    findings = new Findings(kernel, () -> isTrial);
    registers = kernel.registers().clone();
    for (int i = 0; i < arguments.size(); i++) {
      bind(kernel.signature().parameters().get(i).shape(), i);
    }
  }

  private void bind(KernelParameter.Shape shape, int index) {
    int[] components = kernel.entry().parameters().get(index);
    int object = GlobalMemory.FIRST_ARGUMENT + index;
    int size =
        switch (shape) {
          case KernelParameter.Sampler _ -> Integer.BYTES;
          case KernelParameter.ByValue(DataType.Numeric type) -> type.kind().bytes();
          default -> 0;
        };
    for (int c = 0; c < components.length; c++) {
      registers[components[c]] =
          size == 0
              ? Pointers.to(object)
              : MemoryObject.read(memory.object(object).segment, (long) c * size, size);
    }
  }

  /** The checkers of one thread. */
  Checker[] checkers() {
    List<Checker> checkers = new ArrayList<>();
    checkers.add(new MemoryChecker(findings));
    checkers.add(new UninitialisedChecker(findings));
    checkers.add(new BarrierChecker(findings));
    checkers.add(new CopyChecker(findings));
    checkers.add(new RaceChecker(this));
    if (isTrial) {
      checkers.add(Journal.KEEPER);
    }
    return checkers.toArray(Checker[]::new);
  }

  boolean isTrial() {
    return isTrial;
  }

  void runInOrder() {
    work();
    rethrow();
  }

  /** Whether it ended, or was cancelled, with nothing to report. If not, its writes are undone. */
  boolean tryOn(int threads) {
    isTrial = true;
    List<Journal> journals = new ArrayList<>();
    for (MemoryObject object : memory.objects()) {
      if (object.history != null && !object.readOnly) {
        journals.add(new Journal(object.segment));
        object.journal = journals.getLast();
      }
    }
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    try {
      for (int i = 1; i < threads; i++) {
        helpers.add(
            CompletableFuture.runAsync(
                this::work, Thread.ofPlatform().daemon().name("clove-check-" + i)::start));
      }
      work();
    } finally {
      helpers.forEach(CompletableFuture::join);
    }
    rethrow();
    boolean doubtful = halted && !cancelled.getAsBoolean();
    if (doubtful) {
      journals.forEach(Journal::undo);
    }
    return !doubtful;
  }

  private void work() {
    try {
      WorkGroup group = new WorkGroup(this);
      long count = range.groupCount();
      // Stretches of groups keep threads off each other's pages.
      long stretch = Math.clamp(count / 64, 1, 64);
      for (long first; (first = nextGroup.getAndAdd(stretch)) < count; ) {
        for (long number = first; number < Math.min(count, first + stretch); number++) {
          group.run(number);
        }
      }
    } catch (Halt _) {
      halted = true;
    } catch (RuntimeException | Error failure) {
      crash.compareAndSet(null, failure);
      halted = true;
    }
  }

  private void rethrow() {
    switch (crash.get()) {
      case RuntimeException failure -> throw failure;
      case Error failure -> throw failure;
      case null, default -> {}
    }
  }

  void stopIfAsked() {
    if (halted || cancelled.getAsBoolean()) {
      throw new Halt();
    }
  }
}
