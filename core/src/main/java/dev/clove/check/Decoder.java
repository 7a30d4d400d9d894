package dev.clove.check;

import dev.clove.compiler.KernelCode;
import dev.clove.compiler.ir.Block;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.If;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import dev.clove.compiler.source.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Decodes a kernel and the functions that it calls. Nothing is folded, so every access stays.
 *
 * <p>The registers start with the constants. There is no recursion, so each function has a fixed
 * frame, which lies above those of its callees.
 */
final class Decoder {
  /** A decoded function: where its steps start, its registers, and how deep its calls nest. */
  record Routine(
      int start,
      List<int[]> parameters,
      int[] result,
      int frameEnd,
      int depth,
      boolean inLibrary,
      boolean hasBarriers) {}

  final List<Step> steps = new ArrayList<>();
  private final Map<Function, Lifetimes> functions = new LinkedHashMap<>();
  private final Map<Function, Routine> routines = new HashMap<>();
  private final Map<Long, Integer> constants = new LinkedHashMap<>(Map.of(0L, 0));
  private final Map<Position, Integer> sites = new LinkedHashMap<>(Map.of(Position.NONE, 0));
  private final Map<Variable, Integer> objects = new LinkedHashMap<>();
  private final Set<Variable> ofLibrary = new HashSet<>();
  private final Function kernel;
  private final int firstVariable;
  private boolean dependsOnOrder;

  private Decoder(KernelCode code) {
    kernel = code.entry();
    firstVariable = GlobalMemory.FIRST_ARGUMENT + code.entry().parameters().size();
  }

  static DecodedKernel decode(KernelCode code) {
    Decoder decoder = new Decoder(code);
    decoder.survey(code.entry());
    decoder.functions.forEach(
        (function, lifetimes) ->
            decoder.routines.put(
                function, new FunctionDecoder(decoder, function, lifetimes).decode()));
    Routine entry = decoder.routine(code.entry());
    long[] registers = new long[entry.frameEnd()];
    decoder.constants.forEach((bits, register) -> registers[register] = bits);
    return new DecodedKernel(
        code.signature(),
        decoder.steps.toArray(Step[]::new),
        entry,
        registers,
        List.copyOf(decoder.sites.keySet()),
        List.copyOf(decoder.objects.keySet()),
        decoder.ofLibrary,
        entry.hasBarriers(),
        decoder.dependsOnOrder);
  }

  /** Finds the functions, callees first, with their constants and the variables in memory. */
  private void survey(Function function) {
    if (functions.containsKey(function)) {
      return;
    }
    Lifetimes lifetimes = new Lifetimes(function);
    Statement.walk(
        function.body(),
        statement -> {
          List<Value> used =
              switch (statement) {
                case Instruction instruction -> {
                  survey(instruction, lifetimes);
                  yield instruction.operands();
                }
                case If branch -> List.of(branch.condition());
                case Loop loop -> loop.initial();
                case Jump jump -> jump.arguments();
                case Block _ -> List.of();
              };
          for (Value value : used) {
            if (value instanceof Constant constant) {
              constant(constant.bits());
            }
          }
        });
    functions.put(function, lifetimes);
  }

  private void survey(Instruction instruction, Lifetimes lifetimes) {
    switch (instruction.op()) {
      case Op.Call call -> survey(call.callee());
      case Op.AddressOf(Variable variable) when lifetimes.inRegisters(instruction) == null -> {
        constant(Pointers.to(object(variable)));
        if (instruction.position().equals(Position.NONE)) {
          ofLibrary.add(variable);
        } else {
          site(variable.position());
        }
      }
      case Op.Atomic atomic -> dependsOnOrder |= atomic.space() != Space.LOCAL;
      case Op.Print _ -> dependsOnOrder = true;
      default -> {}
    }
  }

  int constant(long bits) {
    return constants.computeIfAbsent(bits, _ -> WorkItem.REGISTER * constants.size());
  }

  int constantsEnd() {
    return WorkItem.REGISTER * constants.size();
  }

  /** The number of a variable in memory. */
  int object(Variable variable) {
    Integer known = objects.get(variable);
    if (known != null) {
      return known;
    }
    int number = firstVariable + objects.size();
    objects.put(variable, number);
    for (Variable.Entry entry : variable.content()) {
      if (entry instanceof Variable.Pointer pointer) {
        object(pointer.target().get());
      }
    }
    return number;
  }

  int site(Position position) {
    return sites.computeIfAbsent(position, _ -> sites.size());
  }

  boolean isKernel(Function function) {
    return function == kernel;
  }

  Routine routine(Function function) {
    return Objects.requireNonNull(routines.get(function));
  }
}
