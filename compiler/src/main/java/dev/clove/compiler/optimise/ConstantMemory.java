package dev.clove.compiler.optimise;

import static dev.clove.compiler.optimise.Shapes.constantOf;
import static dev.clove.compiler.optimise.Shapes.withConstant;

import dev.clove.compiler.ir.Builder;
import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Compose;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads constant variables at compile time. */
final class ConstantMemory {
  private final Map<Variable, NavigableMap<Long, Variable.Entry>> contents = new HashMap<>();

  /** What a load gives, if it is known and cannot fault, and otherwise null. */
  @Nullable Value load(Builder out, Value pointer, Type type) {
    Instruction sum = withConstant(pointer, Compose.POINTER_ADD);
    long offset = sum == null ? 0 : constantOf(sum);
    Variable variable = Location.variable(sum == null ? pointer : sum.operand(0));
    if (variable == null
        || variable.space() != Space.CONSTANT
        || offset < 0
        || offset > variable.bytes() - type.bytes()) {
      return null;
    }
    NavigableMap<Long, Variable.Entry> content =
        contents.computeIfAbsent(variable, ConstantMemory::index);
    if (type.kind() == Kind.POINTER && content.get(offset) instanceof Variable.Pointer entry) {
      return out.pointerAdd(out.addressOf(entry.target().get()), Constant.i64(entry.addend()));
    }
    List<Value> components = new ArrayList<>();
    for (int i = 0; i < type.width(); i++) {
      Constant component = scalar(content, offset + (long) i * type.kind().bytes(), type.kind());
      if (component == null) {
        return null;
      }
      components.add(component);
    }
    return out.build(components);
  }

  private static NavigableMap<Long, Variable.Entry> index(Variable variable) {
    NavigableMap<Long, Variable.Entry> content = new TreeMap<>();
    for (Variable.Entry entry : variable.content()) {
      content.put(entry.offset(), entry);
    }
    return content;
  }

  private static @Nullable Constant scalar(
      NavigableMap<Long, Variable.Entry> content, long offset, Kind kind) {
    long bits = 0;
    for (Variable.Entry entry :
        content.subMap(offset - Long.BYTES, false, offset + kind.bytes(), false).values()) {
      if (!(entry instanceof Variable.Scalar scalar)) {
        return null;
      }
      long shift = 8 * (entry.offset() - offset);
      long part = scalar.value().unsigned();
      bits |= shift < 0 ? part >>> -shift : part << shift;
    }
    return kind == Kind.POINTER && bits != 0 ? null : new Constant(Type.of(kind), bits);
  }
}
