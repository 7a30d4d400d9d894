package dev.clove.stencil;

import dev.clove.Buffer;
import dev.clove.Event;
import dev.clove.Kernel;
import dev.clove.Program;
import dev.clove.Range;
import dev.clove.stencil.bind.Store;
import dev.clove.stencil.generate.Step;
import java.util.function.Function;

/** A launch, with its kernel and range looked up ahead of time. */
record Call(Kernel kernel, Range range, Step.Launch step) {
  Call(Program program, Step.Launch step) {
    this(program.kernel(step.kernel()), step.range(), step);
  }

  Event launch(Function<Store, Buffer> buffers, Function<String, Double> scalars) {
    var arguments = new Object[step.stores().size() + step.scalars().size()];
    int next = 0;
    for (Store store : step.stores()) {
      arguments[next++] = buffers.apply(store);
    }
    for (Step.Argument scalar : step.scalars()) {
      arguments[next++] = scalars.apply(scalar.parameter().name());
    }
    return kernel.launch(range, arguments);
  }
}
