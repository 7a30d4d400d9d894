package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Kind;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Moves lanes between vector registers with shuffles and blends. It is all there is to swizzles,
 * strided accesses and changes of layout.
 */
final class Permutations {
  /** Where one lane of the result comes from. */
  private record Pick(Operand register, int lane) {}

  private final LaneMath math;

  Permutations(LaneMath math) {
    this.math = math;
  }

  /** The lanes whose {@code i}th is lane {@code picks[i]} of {@code source}. */
  Lanes permute(Lanes source, int[] picks) {
    int length = math.perRegister(source.type());
    boolean wholeRegisters =
        IntStream.range(0, picks.length)
            .allMatch(i -> picks[i] == picks[i - i % length] / length * length + i % length);
    if (source.kind() == Kind.BOOL && !wholeRegisters) {
      return math.isNegative(permute(math.integers(source, -1), picks));
    }
    List<Operand> registers = new ArrayList<>();
    for (int start = 0; start < picks.length; start += length) {
      registers.add(
          wholeRegisters
              ? source.get(picks[start] / length)
              : gather(
                  Arrays.stream(picks, start, start + length)
                      .mapToObj(pick -> new Pick(source.get(pick / length), pick % length))
                      .toList()));
    }
    return new Lanes(source.kind(), registers);
  }

  private Operand gather(List<Pick> picks) {
    List<Operand> sources = picks.stream().map(Pick::register).distinct().toList();
    LaneType type = sources.getFirst().type();
    if (sources.stream().allMatch(Literal.class::isInstance)) {
      return math.table(
              type.kind(), type, picks.size(), i -> ((Literal) picks.get(i).register()).bits())
          .first();
    }
    // A source that is the same in every lane, or already in place, needs only a blend.
    List<Operand> moving =
        sources.stream()
            .filter(source -> math.splatOf(source) == null)
            .filter(source -> !inPlace(picks, source))
            .toList();
    Operand result = null;
    for (int turn = 0; result == null && moving.size() > 1 && turn < picks.size(); turn++) {
      result = blendThenShuffle(picks, moving, turn);
    }
    List<Operand> done = result == null ? List.of() : moving;
    for (Operand source : sources) {
      if (!done.contains(source)) {
        int[] lanes = new int[picks.size()];
        Arrays.setAll(lanes, i -> picks.get(i).register().equals(source) ? picks.get(i).lane() : i);
        Operand mask = math.laneMask(type, i -> picks.get(i).register().equals(source) ? 1 : 0);
        Operand placed = math.shuffle(source, lanes);
        result = result == null ? placed : math.out().select(mask, placed, result);
      }
    }
    return Objects.requireNonNull(result);
  }

  private static boolean inPlace(List<Pick> picks, Operand source) {
    return IntStream.range(0, picks.size())
        .allMatch(i -> !picks.get(i).register().equals(source) || picks.get(i).lane() == i);
  }

  /**
   * Rotates source {@code j} by {@code j * turn} lanes. If no two needed lanes then collide, blends
   * and one shuffle finish the job, and the rotations serve the result's other registers too.
   */
  private @Nullable Operand blendThenShuffle(List<Pick> picks, List<Operand> sources, int turn) {
    int length = picks.size();
    int[] owners = new int[length];
    Arrays.fill(owners, -1);
    int[] lanes = new int[length];
    for (int i = 0; i < length; i++) {
      int source = sources.indexOf(picks.get(i).register());
      lanes[i] = source < 0 ? i : (picks.get(i).lane() + source * turn) % length;
      if (source >= 0) {
        if (owners[lanes[i]] >= 0 && owners[lanes[i]] != source) {
          return null;
        }
        owners[lanes[i]] = source;
      }
    }
    Operand blended = sources.getFirst();
    for (int j = 1; j < sources.size(); j++) {
      int source = j;
      Operand mask = math.laneMask(blended.type(), lane -> owners[lane] == source ? 1 : 0);
      blended = math.out().select(mask, math.rotate(sources.get(j), j * turn), blended);
    }
    return math.shuffle(blended, lanes);
  }
}
