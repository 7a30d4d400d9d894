package dev.clove.cpu.classify;

import dev.clove.compiler.ir.Function;
import dev.clove.cpu.prepare.PreparedKernel;
import dev.clove.cpu.prepare.Specialisation;
import dev.clove.cpu.prepare.Specialiser;

/** A kernel's body for one way to run it, with its values' shapes and the work that follows. */
public record Classified(Function body, Shapes shapes, Workload workload) {
  public static Classified of(PreparedKernel kernel, Specialisation target) {
    Function body = Specialiser.specialise(kernel, target);
    Shapes shapes = new Shapes(body, kernel, target);
    return new Classified(body, shapes, new Workload(body, shapes, target.batch()));
  }
}
