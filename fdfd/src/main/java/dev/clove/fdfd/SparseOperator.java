package dev.clove.fdfd;

import dev.clove.Buffer;
import dev.clove.DeviceInfo;
import dev.clove.Kernel;
import dev.clove.Program;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.function.LongFunction;

/** A user's matrix, which {@code sparse.cl} applies. */
final class SparseOperator implements Operator {
  private static final int ROWS_PER_BLOCK = 1024;

  /** A matrix on the device, with the side that it iterates. */
  private record Half(Vectors.Side side, Buffer starts, Buffer columns, Buffer values) {}

  private final Workspace workspace;
  private final int size;
  private final int depth;
  private final double norm;
  private final Range range;
  private final Program program;
  private final Kernel turn;
  private final Kernel multiply;
  private final Kernel advance;
  private final Vectors vectors;
  private final Buffer state;
  private final Sums sums;

  /** The main half comes last, so that its sums are the ones that remain. */
  private final List<Half> halves;

  SparseOperator(Workspace workspace, DeviceInfo device, SparseMatrix matrix) {
    this.workspace = workspace;
    size = matrix.size();
    norm = matrix.norm();
    SparseMatrix transpose = matrix.transposed(false);
    boolean symmetric = matrix.matches(transpose);
    long entries = matrix.columns().length;
    long half = 20 * entries + 4 * (size + 1L);
    new Memory(
            (symmetric ? 1 : 2) * half
                + (16L * Vectors.count(symmetric) + 1) * size
                + Memory.SCALARS,
            16 * Math.max(entries, size))
        .require(device, "a matrix of " + entries + " entries");

    Target target = workspace.target();
    int width = target.group() * target.lanes();
    depth = Math.ceilDiv(ROWS_PER_BLOCK, width);
    int blocks = Math.ceilDiv(size, depth * width);
    range = Range.of(width, blocks).withLocal(width, 1);
    program = workspace.program("sparse.cl", List.of());
    turn = program.kernel("turn");
    multiply = program.kernel("multiply");
    advance = program.kernel("advance");

    workspace.reshape(List.of(size, entries, symmetric));
    vectors = Vectors.in(workspace, 2L * size, symmetric);
    state = workspace.state();
    int count = blocks * target.lanes();
    sums = new Sums(workspace.doubles("partials", 3L * count), count);
    Half main = place(workspace, "matrix", matrix, vectors.main());
    halves =
        symmetric
            ? List.of(main)
            : List.of(place(workspace, "transpose", transpose, vectors.shadow()), main);
  }

  private static Half place(
      Workspace workspace, String name, SparseMatrix matrix, Vectors.Side side) {
    int entries = matrix.columns().length;
    var half =
        new Half(
            side,
            workspace.buffer(name + " starts", Scalar.INT, matrix.starts().length),
            workspace.buffer(name + " columns", Scalar.INT, entries),
            workspace.doubles(name + " values", 2L * entries));
    half.starts().write(matrix.starts());
    if (entries > 0) {
      half.columns().write(matrix.columns());
      half.values().write(matrix.values().data());
    }
    return half;
  }

  @Override
  public Vectors vectors() {
    return vectors;
  }

  @Override
  public Program program() {
    return program;
  }

  @Override
  public double norm() {
    return norm;
  }

  @Override
  public void write(Buffer vector, LongFunction<Complex> values) {
    HostArray host = HostArray.zeros(ElementType.COMPLEX128, size);
    for (int row = 0; row < size; row++) {
      values.apply(row).store(host, row);
    }
    vector.write(host.data());
  }

  @Override
  public HostArray read(Buffer vector, Arena arena) {
    HostArray host = HostArray.zeros(arena, ElementType.COMPLEX128, size);
    vector.read(host.data());
    return host;
  }

  @Override
  public Sums direct(int iteration) {
    for (Half half : halves) {
      Vectors.Side side = half.side();
      workspace
          .queue()
          .launch(
              turn,
              range,
              state,
              vectors.x(),
              side == vectors.main() ? 1 : 0,
              side.r(),
              side.p(),
              size,
              depth);
    }
    for (Half half : halves) {
      multiply(half, half.side().p(), vectors.shadow().p());
    }
    return sums;
  }

  @Override
  public Sums advance(int iteration) {
    halves.forEach(this::subtract);
    return sums;
  }

  @Override
  public Sums subtractProduct() {
    multiply(halves.getLast(), vectors.x(), vectors.x());
    subtract(halves.getLast());
    return sums;
  }

  private void multiply(Half half, Buffer vector, Buffer partner) {
    workspace
        .queue()
        .launch(
            multiply,
            range,
            state,
            sums.partials(),
            half.side().spare(),
            half.starts(),
            half.columns(),
            half.values(),
            vector,
            partner,
            size,
            depth);
  }

  private void subtract(Half half) {
    Buffer partner = vectors.shadow().r();
    workspace
        .queue()
        .launch(
            advance,
            range,
            state,
            sums.partials(),
            half.side().r(),
            half.side().spare(),
            partner,
            size,
            depth);
  }
}
