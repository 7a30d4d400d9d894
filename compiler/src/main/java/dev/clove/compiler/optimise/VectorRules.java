package dev.clove.compiler.optimise;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Op.Conversion;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Vectors that are put together and taken apart. */
final class VectorRules {
  private VectorRules() {}

  /** {@code (x, y).1 → y}. */
  static @Nullable Value extract(Value vector, int component) {
    if (vector instanceof Constant constant) {
      return new Constant(vector.type().component(), constant.bits());
    }
    return vector instanceof Instruction build && build.op().equals(Compose.BUILD)
        ? build.operand(component)
        : null;
  }

  /** {@code (v.0, v.1) → v}, and one constant in every component is a vector constant. */
  static @Nullable Value build(Type type, List<Value> components) {
    if (components.getFirst() instanceof Constant constant) {
      return allEqual(components) ? new Constant(type, constant.bits()) : null;
    }
    Value source = null;
    for (int i = 0; i < components.size(); i++) {
      if (!(components.get(i) instanceof Instruction part
          && part.op() instanceof Op.Extract extract
          && extract.component() == i
          && (i == 0 || part.operand(0).equals(source)))) {
        return null;
      }
      source = part.operand(0);
    }
    return source != null && source.type().equals(type) ? source : null;
  }

  /** The scalar in every component of a vector, or null. */
  static @Nullable Value splatted(Value vector) {
    if (vector instanceof Constant) {
      return extract(vector, 0);
    }
    return vector instanceof Instruction build
            && build.op().equals(Compose.BUILD)
            && allEqual(build.operands())
        ? build.operand(0)
        : null;
  }

  /** {@code (x, x) + (y, y) → (x + y, x + y)} and {@code (1, 2) + (3, 4) → (4, 6)}. */
  static @Nullable Value componentWise(Folder out, Op op, Type type, List<Value> operands) {
    if (!(op instanceof Arithmetic || op instanceof Comparison || op instanceof Conversion)) {
      return null;
    }
    boolean splats = true;
    boolean constants = true;
    for (Value operand : operands) {
      splats &= splatted(operand) != null;
      constants &= hasConstantComponents(operand);
    }
    if (!splats && !constants) {
      return null;
    }
    List<Value> results = new ArrayList<>();
    for (int i = 0; i < (splats ? 1 : type.width()); i++) {
      List<Value> scalars = new ArrayList<>();
      for (Value operand : operands) {
        scalars.add(Objects.requireNonNull(extract(operand, i)));
      }
      results.add(out.emit(op, type.component(), scalars));
    }
    return splats ? out.splat(results.getFirst(), type.width()) : out.build(results);
  }

  private static boolean hasConstantComponents(Value vector) {
    if (!(vector instanceof Instruction build && build.op().equals(Compose.BUILD))) {
      return vector instanceof Constant;
    }
    for (Value component : build.operands()) {
      if (!(component instanceof Constant)) {
        return false;
      }
    }
    return true;
  }

  private static boolean allEqual(List<Value> values) {
    return Collections.frequency(values, values.getFirst()) == values.size();
  }
}
