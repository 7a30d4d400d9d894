package dev.clove.check;

import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The state of a work-item. One object serves many of them in turn. */
final class WorkItem {
  /** The words of a register: its value, and then the bits of that which are uninitialised. */
  static final int REGISTER = 2;

  /** Answers to a work-item function: one for each dimension, and one for any other. */
  private static final int ANSWERS = 4;

  final WorkGroup group;
  final GlobalMemory memory;
  final long[] registers;
  final Storage privateMemory;
  final long[] answers;

  /** For each call in progress, the step after it. */
  final int[] returns;

  /** By object, whether it is a variable of a function that has returned. */
  final boolean[] ended;

  private final @Nullable Variable[] origins;

  /** Its place in its group, with dimension 0 varying fastest. */
  int index;

  int next;
  int depth;

  /** Where it waits, or null if it has returned. */
  @Nullable Step barrier;

  /** How many asynchronous copies it has started, and whether it is making its share of one. */
  long copies;

  boolean copying;

  /** What the built-in function in progress has branched on, if that was uninitialised. */
  @Nullable Variable taint;

  /** Whether the built-in function in progress has had an uninitialised address reported. */
  boolean addressReported;

  private int librarySite;

  WorkItem(WorkGroup group) {
    KernelInvocation invocation = group.invocation;
    this.group = group;
    memory = invocation.memory;
    registers = invocation.registers.clone();
    origins = new Variable[registers.length / REGISTER];
    privateMemory = new Storage(memory.privateBytes);
    ended = new boolean[memory.objects().size()];
    returns = new int[invocation.kernel.entry().depth()];
    answers = new long[ANSWERS * Op.WorkItem.values().length];
    NdRange range = invocation.range;
    answers[answersTo(Op.WorkItem.WORK_DIM)] = range.dimensions();
    for (int d = 0; d < ANSWERS; d++) {
      answers[answersTo(Op.WorkItem.GLOBAL_SIZE) + d] = d < 3 ? range.global()[d] : 1;
      answers[answersTo(Op.WorkItem.LOCAL_SIZE) + d] = d < 3 ? range.local()[d] : 1;
      answers[answersTo(Op.WorkItem.GROUP_COUNT) + d] = d < 3 ? range.groups(d) : 1;
      answers[answersTo(Op.WorkItem.GLOBAL_OFFSET) + d] = d < 3 ? range.offset()[d] : 0;
    }
  }

  static int answersTo(Op.WorkItem query) {
    return ANSWERS * query.ordinal();
  }

  /** Becomes the work-item at this place in the current group, at the kernel's start. */
  void begin(int place) {
    NdRange range = group.invocation.range;
    index = place;
    next = group.invocation.kernel.entry().start();
    depth = 0;
    copies = 0;
    int rest = place;
    for (int d = 0; d < range.dimensions(); d++) {
      int size = (int) range.local()[d];
      int local = rest % size;
      rest /= size;
      answers[answersTo(Op.WorkItem.LOCAL_ID) + d] = local;
      answers[answersTo(Op.WorkItem.GROUP_ID) + d] = group.id[d];
      answers[answersTo(Op.WorkItem.GLOBAL_ID) + d] =
          range.offset()[d] + group.id[d] * size + local;
    }
  }

  List<Long> globalId() {
    return group.invocation.range.globalId(group.number, index);
  }

  /** Where the user's source has a step. */
  int site(Step step) {
    return step.site == Step.IN_LIBRARY ? librarySite : step.site;
  }

  /** The sites of the calls of the user's own functions that are in progress, innermost first. */
  List<Integer> callers() {
    List<Integer> sites = new ArrayList<>();
    for (int level = depth - 1; level >= 0; level--) {
      Step call = group.invocation.kernel.steps()[returns[level] - 1];
      if (call.code == Step.Code.CALL && call.site != Step.IN_LIBRARY) {
        sites.add(call.site);
      }
    }
    return sites;
  }

  /** The fence flags of the barrier at which it waits. */
  int fences() {
    return (int) registers[Objects.requireNonNull(barrier).a];
  }

  MemoryObject pointee(int register) {
    return memory.object(Pointers.object(registers[register]));
  }

  /** Where an object's content is, or null if that is in its own segment. */
  @Nullable Storage storage(MemoryObject object) {
    return object.space == Space.PRIVATE
        ? privateMemory
        : object.space == Space.LOCAL ? group.localMemory : null;
  }

  void set(int register, long value) {
    registers[register] = value;
    registers[register + 1] = 0;
  }

  void copy(int to, int from) {
    registers[to] = registers[from];
    registers[to + 1] = registers[from + 1];
    if (registers[to + 1] != 0) {
      setOrigin(to, origin(from));
    }
  }

  /** Makes the registers of a variable uninitialised. */
  void forget(int[] components, Variable variable) {
    for (int register : components) {
      registers[register] = 0;
      registers[register + 1] = -1;
      setOrigin(register, variable);
    }
  }

  /** The variable that a register's uninitialised bits come from, if it has any. */
  @Nullable Variable origin(int register) {
    return origins[register / REGISTER];
  }

  void setOrigin(int register, @Nullable Variable origin) {
    origins[register / REGISTER] = origin;
  }

  /** Lets a register have an effect, and tells whether it is uninitialised. */
  boolean use(Step step, int register, Checker.Use use) {
    if (registers[register + 1] == 0) {
      return false;
    }
    if (step.site != Step.IN_LIBRARY || use != Checker.Use.ADDRESS || !addressReported) {
      for (Checker checker : group.checkers) {
        checker.uninitialised(this, site(step), use, Objects.requireNonNull(origin(register)));
      }
    }
    return true;
  }

  boolean useAll(Step step, int[] used, Checker.Use use) {
    for (int register : used) {
      if (use(step, register, use)) {
        return true;
      }
    }
    return false;
  }

  /**
   * A built-in function is one operation to its caller, so its own branches only spoil its result.
   */
  void branchOnUninitialised(Step step) {
    if (step.site == Step.IN_LIBRARY) {
      taint = origin(step.a);
    } else {
      use(step, step.a, Checker.Use.BRANCH);
    }
  }

  void call(Step step, int after) {
    returns[depth++] = after;
    if (step.code == Step.Code.CALL_LIBRARY) {
      librarySite = step.site;
      taint = null;
      addressReported = false;
    } else {
      group.poll();
    }
  }

  void takeLibraryResult(Step step) {
    copy(step.to, step.a);
    if (taint != null && !addressReported) {
      registers[step.to + 1] = -1;
      setOrigin(step.to, taint);
    }
  }
}
