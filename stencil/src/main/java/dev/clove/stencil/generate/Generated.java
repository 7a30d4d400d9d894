package dev.clove.stencil.generate;

import dev.clove.stencil.bind.Checked;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.bind.Stores;
import dev.clove.stencil.plan.Planner;
import dev.clove.stencil.plan.Task;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A stencil as kernels and the steps that run them.
 *
 * @param finish what renews the boundaries once the steps are done
 */
public record Generated(
    String source, List<Store> stores, List<Step> init, List<Step> step, List<Step> finish) {
  public static Generated of(
      Checked stencil, Stores stores, Target target, Function<Task.Sweep, Strategy> strategies) {
    var unit = new Unit(target, stores);
    List<Step> init =
        unit.add(Planner.plan(stencil.init(), stencil.boundaries(), stores), strategies);
    List<Step> step =
        unit.add(Planner.plan(stencil.step(), stencil.boundaries(), stores), strategies);
    List<Step> finish =
        unit.add(stencil.boundaries().stream().<Task>map(Task.Renew::new).toList(), strategies);
    return new Generated(unit.source(), stores.all(), init, step, finish);
  }

  public List<Step.Launch> launches() {
    return Stream.of(init, step, finish)
        .flatMap(List::stream)
        .flatMap(
            each ->
                switch (each) {
                  case Step.Launch launch -> Stream.of(launch);
                  case Step.Renew renew -> Stream.of(renew.launch());
                  case Step.Swap _ -> Stream.<Step.Launch>empty();
                })
        .toList();
  }
}
