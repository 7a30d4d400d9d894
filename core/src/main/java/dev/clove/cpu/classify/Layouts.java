package dev.clove.cpu.classify;

import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Jump;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Loop;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Value;
import dev.clove.cpu.lane.Batch;
import dev.clove.cpu.prepare.DeviceOp;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Chooses how the varying values of OpenCL's vector types lie in registers. Component-wise work is
 * the same either way, so each web of values that flow into each other takes the layout that needs
 * fewer shuffles: memory is packed, and single components are planar.
 */
public final class Layouts {
  /** An order for the components of a batch's vectors. */
  public enum Layout {
    /** x0 x1 x2 ... y0 y1 y2 ... */
    PLANAR,
    /** x0 y0 z0 w0 x1 y1 ... */
    PACKED;

    /** The lane of one item's component, among {@code items} vectors of {@code width}. */
    public int lane(int item, int component, int items, int width) {
      return this == PLANAR ? component * items + item : item * width + component;
    }
  }

  private final Shapes shapes;
  private final Batch batch;
  private final Map<Value, Value> parents = new HashMap<>();

  /** The shuffles that packing saves, first by value and then by web. */
  private final Map<Value, Long> savings = new HashMap<>();

  private final Set<Value> extracted = new HashSet<>();

  public Layouts(Function kernel, Shapes shapes, Batch batch) {
    this.shapes = shapes;
    this.batch = batch;
    Frequency.walk(kernel.body(), this::visit);
    Map<Value, Long> byValue = new HashMap<>(savings);
    savings.clear();
    byValue.forEach((value, saving) -> savings.merge(web(value), saving, Long::sum));
  }

  public Layout of(Value value) {
    return savings.getOrDefault(web(value), 0L) > 0 ? Layout.PACKED : Layout.PLANAR;
  }

  private void visit(Statement statement, long frequency) {
    switch (statement) {
      case Instruction instruction -> visit(instruction, frequency);
      case Loop loop -> pass(loop.head(), loop.initial(), frequency);
      case Jump jump -> pass(jump.target(), jump.arguments(), frequency);
      default -> {}
    }
  }

  private void pass(Label target, List<Value> arguments, long frequency) {
    for (int i = 0; i < arguments.size(); i++) {
      unite(target.parameters().get(i), arguments.get(i));
      useComponent(arguments.get(i), frequency);
    }
  }

  private void visit(Instruction in, long frequency) {
    if (in.op() == Op.Compose.BUILD) {
      for (Value component : in.operands().stream().distinct().toList()) {
        if (component instanceof Instruction source && source.op() instanceof Op.Extract) {
          unite(in, source.operand(0));
        } else if (!shapes.of(component).isUniform()) {
          save(in, -frequency * in.type().width());
        }
      }
      save(in, -frequency * in.type().width());
      return;
    }
    in.operands().forEach(operand -> useComponent(operand, frequency));
    if (in.op() instanceof DeviceOp.Read || in.op() instanceof DeviceOp.Write) {
      int width = Footprint.moved(in).width();
      boolean gathersWhole =
          in.op() instanceof DeviceOp.Read && width != 3 && in.type().kind().bits() >= Integer.SIZE;
      if (width > 1 && (gathersWhole || Footprint.of(in, shapes, batch) != null)) {
        save(in.op() instanceof DeviceOp.Read ? in : in.operand(2), frequency * width * width);
      }
    } else {
      in.operands().forEach(operand -> unite(in, operand));
    }
  }

  private void useComponent(Value value, long frequency) {
    if (value instanceof Instruction in && in.op() instanceof Op.Extract && extracted.add(in)) {
      save(in.operand(0), -frequency * in.operand(0).type().width());
    }
  }

  private void save(Value value, long shuffles) {
    if (hasLayout(value)) {
      savings.merge(value, shuffles, Long::sum);
    }
  }

  private boolean hasLayout(Value value) {
    return value.type().isVector() && !shapes.of(value).isUniform();
  }

  private void unite(Value a, Value b) {
    if (hasLayout(a) && hasLayout(b) && !web(a).equals(web(b))) {
      parents.put(web(a), web(b));
    }
  }

  private Value web(Value value) {
    Value root = value;
    for (Value parent; (parent = parents.get(root)) != null; ) {
      root = parent;
    }
    if (!root.equals(value)) {
      parents.put(value, root);
    }
    return root;
  }
}
