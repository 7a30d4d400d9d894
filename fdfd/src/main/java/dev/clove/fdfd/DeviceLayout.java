package dev.clove.fdfd;

import dev.clove.Buffer;
import dev.clove.formats.HostArray;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * How arrays on a grid lie on the device; see {@code yee.cl}. The device has its own order of axes
 * and components, with flat axes first and a long one last.
 *
 * @param order the grid's axis for each of the device's
 * @param cells the length of each of the grid's axes
 */
record DeviceLayout(List<Integer> order, List<Integer> cells, Target target) {
  /** The doubles before and after an array, which lanes at the end of a row may read. */
  static final int MARGIN = 16;

  /** Rows are padded to a multiple of this: whole registers, and whole cache lines of a GPU. */
  private static final int ALIGNMENT = 8;

  private static final int LONG_ROW = 64;
  private static final int NUMBERS_PER_PIECE = 1 << 18;
  private static final int CELLS_PER_BLOCK = 1024;
  private static final int LONGEST_MARCH = 32;

  static DeviceLayout of(YeeGrid grid, Target target) {
    List<Integer> order = new ArrayList<>(List.of(0, 1, 2));
    order.sort(Comparator.comparing(axis -> grid.axis(axis).varies()));
    if (grid.axis(order.getLast()).cells() < LONG_ROW) {
      order.sort(Comparator.comparingInt(axis -> grid.axis(axis).cells()));
    }
    return new DeviceLayout(
        List.copyOf(order), List.of(grid.x().cells(), grid.y().cells(), grid.z().cells()), target);
  }

  /** The length of one of the device's axes. */
  int length(int axis) {
    return cells.get(order.get(axis));
  }

  /** −1 where the device's axes are left-handed, which turns the curl around. */
  int handedness() {
    return order.get(1) == (order.get(0) + 1) % 3 ? 1 : -1;
  }

  int pitch() {
    return padded(length(2));
  }

  /** The pitch of the tables, which have one more entry than an axis. */
  int span() {
    return padded(1 + Math.max(pitch(), Math.max(length(0), length(1))));
  }

  long rows() {
    return (long) length(0) * length(1);
  }

  /** The size of an array with so many components. */
  long doubles(int components) {
    return 2 * (MARGIN + rows() * components * pitch());
  }

  /** The rows that a processor's item sweeps, or the cells that a GPU's item marches through. */
  int depth() {
    return target.hasGroups()
        ? Math.clamp((rows() * pitch()) >> 17, 1, LONGEST_MARCH)
        : (int) Math.max(Math.ceilDiv(CELLS_PER_BLOCK, pitch()), rows() >> 12);
  }

  /** Sets a number in a copy of the device's memory, where its parts are together or apart. */
  void set(double[] memory, int index, Complex value) {
    memory[real(index)] = value.re();
    memory[imaginary(memory, index)] = value.im();
  }

  /** Writes some of the device's components, given the value at each index of the host's array. */
  void write(
      Buffer array, List<Integer> components, LongFunction<Complex> values, Complex padding) {
    int pitch = pitch();
    int length = length(2);
    long stride = stride(2);
    for (Piece piece : pieces(components)) {
      double[] memory = new double[2 * piece.count() * pitch];
      piece
          .lines()
          .forEach(
              line -> {
                long start = hostStart(piece.first() + line, components);
                for (int k = 0; k < pitch; k++) {
                  Complex value = k < length ? values.apply(start + k * stride) : padding;
                  set(memory, line * pitch + k, value);
                }
              });
      transfer(array, piece, memory, Buffer::write);
    }
  }

  /** Reads some of the device's components, times a factor, into the host's array. */
  void read(Buffer array, List<Integer> components, HostArray host, Complex factor) {
    int pitch = pitch();
    int length = length(2);
    long stride = stride(2);
    for (Piece piece : pieces(components)) {
      double[] memory = new double[2 * piece.count() * pitch];
      transfer(array, piece, memory, Buffer::read);
      piece
          .lines()
          .forEach(
              line -> {
                long start = hostStart(piece.first() + line, components);
                for (int k = 0; k < length; k++) {
                  int index = line * pitch + k;
                  new Complex(memory[real(index)], memory[imaginary(memory, index)])
                      .times(factor)
                      .store(host, start + k * stride);
                }
              });
    }
  }

  /** Some of an array's lines, few enough that the host's copy of them is small. */
  private record Piece(long first, int count, long total) {
    IntStream lines() {
      return IntStream.range(0, count).parallel();
    }
  }

  private List<Piece> pieces(List<Integer> components) {
    long total = rows() * components.size();
    int step = Math.ceilDiv(NUMBERS_PER_PIECE, pitch());
    return LongStream.iterate(0, first -> first < total, first -> first + step)
        .mapToObj(first -> new Piece(first, (int) Math.min(step, total - first), total))
        .toList();
  }

  private void transfer(
      Buffer array, Piece piece, double[] memory, BiConsumer<Buffer, MemorySegment> move) {
    MemorySegment copy = MemorySegment.ofArray(memory);
    long start = piece.first() * pitch();
    if (target.hasGroups()) {
      move.accept(array.slice(MARGIN + 2 * start, memory.length), copy);
      return;
    }
    long half = copy.byteSize() / 2;
    for (int part = 0; part < 2; part++) {
      move.accept(
          array.slice(MARGIN + part * piece.total() * pitch() + start, memory.length / 2),
          copy.asSlice(part * half, half));
    }
  }

  private int real(int index) {
    return target.hasGroups() ? 2 * index : index;
  }

  private int imaginary(double[] memory, int index) {
    return target.hasGroups() ? 2 * index + 1 : memory.length / 2 + index;
  }

  private long hostStart(long line, List<Integer> components) {
    long row = line % rows();
    int component = order.get(components.get((int) (line / rows())));
    return component * rows() * length(2)
        + row / length(1) * stride(0)
        + row % length(1) * stride(1);
  }

  /** The step in the host's array along one of the device's axes. */
  private long stride(int axis) {
    long stride = 1;
    for (int faster = order.get(axis) + 1; faster < 3; faster++) {
      stride *= cells.get(faster);
    }
    return stride;
  }

  private static int padded(int length) {
    return ALIGNMENT * Math.ceilDiv(length, ALIGNMENT);
  }
}
