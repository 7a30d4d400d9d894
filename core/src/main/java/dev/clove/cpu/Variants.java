package dev.clove.cpu;

import dev.clove.compiler.DeepStack;
import dev.clove.cpu.jvm.Alarm;
import dev.clove.cpu.jvm.Machine;
import dev.clove.cpu.jvm.Tier;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation;
import dev.clove.cpu.prepare.Specialisation.Assumptions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All the code of one kernel. Each piece is generated once, when something first needs it. */
final class Variants {
  private final PreparedKernel kernel;
  private final ObjectTable objects;
  private final CpuEngine engine;
  private final Alarm alarm;
  private final Map<Specialisation, Variant> quick = new ConcurrentHashMap<>();
  private final Map<Specialisation, Variant> optimised = new ConcurrentHashMap<>();
  private final Map<Specialisation, Pupil> pupils = new ConcurrentHashMap<>();
  private final Map<List<Specialisation>, Tiers> tiers = new ConcurrentHashMap<>();
  private final Map<Assumptions, Tiers> quickOnly = new ConcurrentHashMap<>();

  Variants(PreparedKernel kernel, ObjectTable objects, CpuEngine engine, Alarm alarm) {
    this.kernel = kernel;
    this.objects = objects;
    this.engine = engine;
    this.alarm = alarm;
  }

  /** The code that works its way through these proposals. Without tiers, it is the first. */
  Tiers tiers(List<Specialisation> proposals) {
    Specialisation likeliest = proposals.getFirst();
    return tiers.computeIfAbsent(
        proposals,
        _ ->
            engine.tiered
                ? tiers(quick(likeliest.assumptions(), likeliest.dimension()), proposals)
                : tiers(optimised(likeliest), List.of()));
  }

  Tiers quickOnly(Assumptions assumptions, Cancellation cancellation) {
    Tiers known = quickOnly.get(assumptions);
    return known != null
        ? known
        : cancellation.unlessRequested(
            () ->
                quickOnly.computeIfAbsent(
                    assumptions, _ -> tiers(quick(assumptions, 0), List.of())));
  }

  Variant optimised(Specialisation target) {
    return optimised.computeIfAbsent(
        target,
        _ ->
            generate(
                target,
                engine.machine(),
                Tier.OPTIMISED,
                target.interior() ? new General(target.general()) : null));
  }

  private Variant generate(
      Specialisation target, Machine machine, Tier tier, @Nullable General edges) {
    return DeepStack.call(() -> new Variant(kernel, objects, target, machine, tier, alarm, edges));
  }

  private Tiers tiers(Variant first, List<Specialisation> proposals) {
    return new Tiers(
        first,
        proposals,
        target -> pupils.computeIfAbsent(target, _ -> new Pupil(optimised(target))),
        engine.promoter);
  }

  private Variant quick(Assumptions assumptions, int dimension) {
    return quick.computeIfAbsent(
        Specialisation.scalar(assumptions, dimension),
        target -> generate(target, Machine.SCALAR, Tier.QUICK, null));
  }

  /** Looks up the code for the edges once, since each declined batch asks for it. */
  private final class General implements Function<Cancellation, Tiers> {
    private final Specialisation target;
    private volatile @Nullable Tiers found;

    General(Specialisation target) {
      this.target = target;
    }

    @Override
    public Tiers apply(Cancellation cancellation) {
      Tiers known = found;
      if (known == null) {
        known = cancellation.unlessRequested(() -> tiers(List.of(target)));
        found = known;
      }
      return known;
    }
  }
}
