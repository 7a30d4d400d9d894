package dev.clove.cpu.prepare;

import dev.clove.compiler.ir.Constant;
import dev.clove.compiler.ir.Facts;
import dev.clove.compiler.ir.Function;
import dev.clove.compiler.ir.Instruction;
import dev.clove.compiler.ir.Kind;
import dev.clove.compiler.ir.Label;
import dev.clove.compiler.ir.Op;
import dev.clove.compiler.ir.Op.Arithmetic;
import dev.clove.compiler.ir.Op.Comparison;
import dev.clove.compiler.ir.Op.WorkItem;
import dev.clove.compiler.ir.Rewriter;
import dev.clove.compiler.ir.Space;
import dev.clove.compiler.ir.Statement;
import dev.clove.compiler.ir.Type;
import dev.clove.compiler.ir.Value;
import dev.clove.compiler.optimise.Folder;
import dev.clove.compiler.optimise.Optimiser;
import dev.clove.cpu.Grid.Triple;
import dev.clove.cpu.prepare.Specialisation.Assumptions;
import java.util.ArrayList;
import java.util.List;

/**
 * Fits a kernel to a {@link Specialisation}. Work-item queries become arithmetic on the item along
 * the lanes, lanes without a work-item leave at once, private accesses find their own copy, and
 * samplers and the formats of images become constants.
 */
public final class Specialiser extends Rewriter {
  private final PreparedKernel kernel;
  private final Specialisation target;
  private final Triple local;
  private final Type index;
  private final long limit;

  private Specialiser(PreparedKernel kernel, Specialisation target) {
    super(new Folder());
    this.kernel = kernel;
    this.target = target;
    local = target.assumptions().local();
    index = target.assumptions().narrow() ? Type.I32 : Type.I64;
    limit = target.assumptions().narrow() ? Assumptions.NARROW_LIMIT : Long.MAX_VALUE;
  }

  public static Function specialise(PreparedKernel kernel, Specialisation target) {
    Function body = Optimiser.simplify(new Specialiser(kernel, target).rewrite(kernel.body()));
    Function promoted = target.assumptions().apart() ? Accumulators.promote(body) : body;
    return promoted == body ? body : Optimiser.simplify(promoted);
  }

  /** The kind of {@link DeviceOp.Item}. */
  public static Kind itemKind(PreparedKernel kernel, Specialisation target) {
    return kernel.cooperates() || target.assumptions().narrow() ? Kind.I32 : Kind.I64;
  }

  @Override
  public Function rewrite(Function function) {
    Label exit = declare(function.exit());
    List<Statement> body =
        out.region(
            () -> {
              out.when(out.not(isWorkItem()), () -> out.jump(exit));
              copy(function.body());
            });
    return new Function(function.name(), List.of(), exit, body);
  }

  private Value isWorkItem() {
    if (kernel.cooperates()) {
      long padded = target.paddedRow() * local.y() * local.z();
      Value inRow = local.x() == target.paddedRow() ? Constant.TRUE : below(localId(0), local.x());
      Value inGroup = padded == target.items(kernel) ? Constant.TRUE : below(item(), padded);
      return out.compute(Arithmetic.AND, inRow, inGroup);
    }
    return target.ragged()
        ? out.compare(Comparison.SLT, item(), globalSize(target.dimension()))
        : Constant.TRUE;
  }

  private Value below(Value value, long bound) {
    return out.compare(Comparison.SLT, value, new Constant(value.type(), bound));
  }

  @Override
  protected Value instruction(Instruction in) {
    return switch (in.op()) {
      case WorkItem query when query == WorkItem.WORK_DIM ->
          out.emit(new DeviceOp.Input(Inputs.WORK_DIM, new Facts(1, 3, 0)), Type.I32);
      case WorkItem query -> query(query, map(in.operand(0)));
      case DeviceOp.Input input -> fixed(input.index(), in);
      case DeviceOp.Describe(Inputs.Property property)
          when map(in.operand(0)) instanceof Constant object ->
          fixed(kernel.inputs().index(property, (int) object.bits()), in);
      case DeviceOp.Access access
          when access.space() == Space.PRIVATE && target.items(kernel) > 1 ->
          privateAccess(in);
      default -> super.instruction(in);
    };
  }

  /** A read of one word of the inputs, as a constant if the word is fixed. */
  private Value fixed(int word, Instruction in) {
    Integer value = target.assumptions().fixed().get(word);
    return value != null ? Constant.i32(value) : super.instruction(in);
  }

  private Value query(WorkItem query, Value dimension) {
    boolean isSize =
        query == WorkItem.GLOBAL_SIZE
            || query == WorkItem.LOCAL_SIZE
            || query == WorkItem.GROUP_COUNT;
    Value answer = Constant.i64(isSize ? 1 : 0);
    for (int d = 0; d < 3; d++) {
      Value asked = out.compare(Comparison.EQ, dimension, Constant.i32(d));
      if (!asked.equals(Constant.FALSE)) {
        answer = out.select(asked, out.resize(answer(query, d), Kind.I64, true), answer);
      }
    }
    return answer;
  }

  private Value answer(WorkItem query, int d) {
    return switch (query) {
      case GLOBAL_ID -> out.compute(Arithmetic.ADD, position(d), offset(d));
      case GLOBAL_SIZE -> globalSize(d);
      case GLOBAL_OFFSET -> offset(d);
      case LOCAL_ID -> localId(d);
      case LOCAL_SIZE -> Constant.i64(local.get(d));
      case GROUP_ID ->
          kernel.cooperates()
              ? groupId(d)
              : out.compute(Arithmetic.UDIV, position(d), local.get(d));
      case GROUP_COUNT -> out.compute(Arithmetic.UDIV, globalSize(d), local.get(d));
      case WORK_DIM -> throw new IllegalArgumentException("the work dimension has no components");
    };
  }

  /** The global id without the offset. */
  private Value position(int d) {
    if (kernel.cooperates()) {
      Value first = out.compute(Arithmetic.MUL, groupId(d), local.get(d));
      return out.compute(Arithmetic.ADD, first, out.resize(localId(d), index.kind(), true));
    }
    return d == target.dimension() ? item() : input(Inputs.POSITION + d, 0, limit - 1);
  }

  private Value groupId(int d) {
    return input(Inputs.POSITION + d, 0, limit / local.get(d) - 1);
  }

  private Value localId(int d) {
    if (!kernel.cooperates()) {
      return out.compute(Arithmetic.UREM, position(d), local.get(d));
    }
    long row = target.paddedRow();
    long before = d == 0 ? 1 : d == 1 ? row : row * local.y();
    Value rest = out.compute(Arithmetic.UDIV, item(), before);
    return out.compute(Arithmetic.UREM, rest, d == 0 ? row : local.get(d));
  }

  private Value item() {
    long last = (kernel.cooperates() ? target.items(kernel) : limit) - 1;
    return out.emit(new DeviceOp.Item(new Facts(0, last, 0)), Type.of(itemKind(kernel, target)));
  }

  private Value globalSize(int d) {
    return input(Inputs.GLOBAL_SIZE + d, 1, limit);
  }

  private Value offset(int d) {
    if (!target.assumptions().offsets()) {
      return Constant.zero(index);
    }
    return target.assumptions().narrow()
        ? input(Inputs.GLOBAL_OFFSET + d, 0, limit - 1)
        : input(Inputs.GLOBAL_OFFSET + d, Long.MIN_VALUE, limit);
  }

  private Value input(int word, long min, long max) {
    return out.emit(new DeviceOp.Input(word, new Facts(min, max, 0)), index);
  }

  /** A vector's components lie in granules of their own, so it is accessed one at a time. */
  private Value privateAccess(Instruction in) {
    boolean reads = in.op() instanceof DeviceOp.Read;
    Type type = (reads ? in : in.operand(2)).type();
    int copies = target.items(kernel);
    Value object = map(in.operand(0));
    Value own = kernel.cooperates() ? item() : out.compute(Arithmetic.AND, item(), copies - 1);
    Value copy = out.resize(own, Kind.I64, true);
    Op op = in.op();
    List<Value> results = new ArrayList<>();
    for (int i = 0; i < type.width(); i++) {
      Value offset =
          out.compute(Arithmetic.ADD, map(in.operand(1)), (long) i * type.kind().bytes());
      PrivateLayout layout = kernel.privateLayout();
      Value place =
          layout.place(
              out, object, layout.confine(out, object, offset, type.kind().bytes()), copy, copies);
      results.add(
          reads
              ? out.emit(op, type.component(), object, place)
              : out.emit(op, Type.VOID, object, place, out.extract(map(in.operand(2)), i)));
    }
    return reads ? out.build(results) : results.getLast();
  }
}
