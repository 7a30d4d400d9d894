package dev.clove.cpu.widen;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.cpu.classify.Layouts;
import dev.clove.cpu.classify.Layouts.Layout;
import dev.clove.cpu.classify.Offsets;
import dev.clove.cpu.classify.Shape;
import dev.clove.cpu.classify.Shape.Indexed;
import dev.clove.cpu.classify.Shape.Linear;
import dev.clove.cpu.classify.Shape.Uniform;
import dev.clove.cpu.classify.Shape.Varying;
import dev.clove.cpu.classify.Shapes;
import dev.clove.cpu.lane.LaneType;
import dev.clove.cpu.lane.Operand;
import dev.clove.cpu.lane.Operand.Literal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntBinaryOperator;

/**
 * The registers of each value, which follow its shape: a scalar for each component of a uniform
 * value, the base of a linear one, the base and then the index's registers of an indexed one, and
 * vectors for a varying one. Full lanes are made only where something asks for them.
 */
final class Values {
  private final Toolkit kit;
  private final LaneMath math;
  private final Shapes shapes;
  private final Layouts layouts;
  private final int items;
  private final LaneType maskType;
  private final Map<Value, List<Operand>> registers = new HashMap<>();

  /** {@code maskType} is the form in which variables hold varying truth values. */
  Values(Toolkit kit, Shapes shapes, Layouts layouts, int items, LaneType maskType) {
    this.kit = kit;
    this.math = kit.math();
    this.shapes = shapes;
    this.layouts = layouts;
    this.items = items;
    this.maskType = maskType;
  }

  Shape shape(Value value) {
    return shapes.of(value);
  }

  Layout layout(Value value) {
    return layouts.of(value);
  }

  /** How many work-items a batch has. */
  int items() {
    return items;
  }

  void define(Value value, List<? extends Operand> parts) {
    registers.put(value, List.copyOf(parts));
  }

  List<Operand> registers(Value value) {
    if (value instanceof Constant(Type type, long bits)) {
      return Collections.nCopies(type.width(), new Literal(LaneType.scalar(type.kind()), bits));
    }
    return Objects.requireNonNull(registers.get(value));
  }

  /** The components of a uniform value, or the base of a linear or indexed one. */
  Lanes base(Value value) {
    return new Lanes(value.type().kind(), registers(value).subList(0, value.type().width()));
  }

  /** The registers of an indexed value's index, or none for another shape. */
  List<Operand> indexRegisters(Value value) {
    List<Operand> all = registers(value);
    return shape(value) instanceof Indexed ? all.subList(1, all.size()) : List.of();
  }

  Lanes lanes(Value scalar) {
    return lanes(scalar, Layout.PLANAR);
  }

  /** Every component of every work-item. */
  Lanes lanes(Value value, Layout layout) {
    Kind kind = value.type().kind();
    int width = value.type().width();
    List<Operand> parts = registers(value);
    return switch (shape(value)) {
      case Uniform _ ->
          arrange(
              concatenate(parts.stream().map(part -> math.broadcast(kind, part, items)).toList()),
              width,
              Layout.PLANAR,
              layout);
      case Linear linear -> spread(kind, parts.getFirst(), linear.offsets());
      case Indexed indexed -> {
        Lanes index = kit.conversions().extend(index(value, indexed), kind, indexed.signed());
        Lanes scaled = kit.operations().multiply(index, math.constant(index, indexed.scale()));
        yield math.compute(
            Arithmetic.ADD, scaled, spread(kind, parts.getFirst(), indexed.offsets()));
      }
      case Varying _ -> arrange(new Lanes(kind, parts), width, layout(value), layout);
    };
  }

  /** The lanes of an indexed value's index. */
  Lanes index(Value value, Indexed shape) {
    List<Operand> parts = indexRegisters(value);
    return shape.index() instanceof Linear linear
        ? spread(Kind.I32, parts.getFirst(), linear.offsets())
        : new Lanes(Kind.I32, parts);
  }

  Lanes spread(Kind kind, Operand base, Offsets offsets) {
    Lanes steps = math.table(kind, base.type().vector(), items, offsets::get);
    return math.compute(Arithmetic.ADD, math.broadcast(kind, base, items), steps);
  }

  /** Joins rows of one kind, whose masks, if such they are, take the first row's form. */
  Lanes concatenate(List<Lanes> rows) {
    Lanes first = rows.getFirst();
    List<Operand> all = new ArrayList<>();
    for (Lanes row : rows) {
      all.addAll((row.kind() == Kind.BOOL ? math.maskFor(row, first.type()) : row).registers());
    }
    return new Lanes(first.kind(), all);
  }

  Lanes arrange(Lanes lanes, int width, Layout from, Layout to) {
    return from == to || width == 1
        ? lanes
        : pick(lanes, width, to, (item, component) -> from.lane(item, component, items, width));
  }

  /**
   * Vectors of {@code width} in {@code layout}, given the source lane of each item's components.
   */
  Lanes pick(Lanes source, int width, Layout layout, IntBinaryOperator lane) {
    int[] picks = new int[items * width];
    for (int item = 0; item < items; item++) {
      for (int component = 0; component < width; component++) {
        picks[layout.lane(item, component, items, width)] = lane.applyAsInt(item, component);
      }
    }
    return kit.permutations().permute(source, picks);
  }

  /** A truth value for each work-item, repeated for each component of vectors like {@code like}. */
  Lanes maskFor(Lanes mask, Lanes like, Layout layout) {
    int width = math.count(like) / items;
    return pick(math.maskFor(mask, like.type()), width, layout, (item, _) -> item);
  }

  /** A mask for the batch in which every lane has the same truth. */
  Lanes mask(boolean set) {
    return items == 1
        ? new Lanes(Kind.BOOL, Literal.ofInt(set ? 1 : 0))
        : math.table(Kind.BOOL, maskType, items, _ -> set ? 1 : 0);
  }

  /** The registers of {@code argument} in the shape of {@code parameter}, which is no narrower. */
  List<Operand> passTo(Value parameter, Value argument) {
    return switch (shape(parameter)) {
      case Varying _ -> {
        Lanes lanes = lanes(argument, layout(parameter));
        yield (lanes.kind() == Kind.BOOL ? math.maskFor(lanes, maskType) : lanes).registers();
      }
      case Indexed indexed when indexed.index() instanceof Varying -> {
        List<Operand> parts = new ArrayList<>(base(argument).registers());
        parts.addAll(index(argument, (Indexed) shape(argument)).registers());
        yield parts;
      }
      default -> registers(argument);
    };
  }

  /** The types of the registers that hold {@code parameter}. */
  List<LaneType> types(Value parameter) {
    return types(shape(parameter), parameter.type());
  }

  private List<LaneType> types(Shape shape, Type type) {
    LaneType scalar = LaneType.scalar(type.kind());
    return switch (shape) {
      case Uniform _, Linear _ -> Collections.nCopies(type.width(), scalar);
      case Indexed indexed -> {
        List<LaneType> types = new ArrayList<>(List.of(scalar));
        types.addAll(types(indexed.index(), Type.I32));
        yield types;
      }
      case Varying _ -> {
        LaneType vector = type.kind() == Kind.BOOL ? maskType : scalar.vector();
        yield Collections.nCopies(items * type.width() / math.perRegister(vector), vector);
      }
    };
  }
}
