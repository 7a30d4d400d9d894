package dev.clove.spark;

import static org.apache.spark.unsafe.Platform.BYTE_ARRAY_OFFSET;

import java.io.Serial;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.AbstractFunction1;

/**
 * A partition's rows, each with its results. It holds a batch of rows back while the kernel runs.
 * As in Spark's own operators, the row that it gives is valid until the next.
 */
@SuppressWarnings("unchecked") // Scala's bridge methods have raw types.
final class Batches extends AbstractIterator<Object> {
  private static final long MOST_BYTES = 32 << 20;

  private final Iterator<Object> source;
  private final BatchLauncher launcher;
  private final Lane[] inputs;
  private final Lane[] outputs;
  private final SpecificInternalRow results;
  private final JoinedRow joined = new JoinedRow();
  private final int mostRows;

  private UnsafeRow held = new UnsafeRow(0);
  private byte[] heldBytes = new byte[1 << 12];
  private int[] starts = new int[1 << 8];
  private boolean[] skipped = new boolean[starts.length];
  private int count;
  private int next;
  private int nextResult;

  /** All that an executor needs to know. */
  record Plan(byte[] unit, String kernel, List<Slot> slots, Launches launches)
      implements Serializable {
    List<Slot.Data> results() {
      return slots.stream()
          .<Slot.Data>mapMulti(
              (slot, found) -> {
                if (slot instanceof Slot.Data data && data.result() != null) {
                  found.accept(data);
                }
              })
          .toList();
    }
  }

  /** The function in Spark's plan. An empty partition opens no device. */
  static final class Mapping extends AbstractFunction1<Iterator<Object>, Iterator<Object>>
      implements Serializable {
    @Serial private static final long serialVersionUID = 1;

    private final Plan plan;

    Mapping(Plan plan) {
      this.plan = plan;
    }

    @Override
    public Iterator<Object> apply(Iterator<Object> rows) {
      return rows.hasNext() ? new Batches(plan, rows) : rows;
    }

    @Override
    public String toString() {
      return "kernel " + plan.kernel();
    }
  }

  private Batches(Plan plan, Iterator<Object> source) {
    this.source = source;
    launcher = new BatchLauncher(plan);
    mostRows = launcher.batchSize();
    List<Lane> lanes = launcher.lanes();
    inputs = lanes.stream().filter(lane -> lane.slot.input() != null).toArray(Lane[]::new);
    outputs = lanes.stream().filter(lane -> lane.slot.result() != null).toArray(Lane[]::new);
    results =
        new SpecificInternalRow(
            CollectionConverters.asScala(plan.results().stream().map(Slot.Data::type).toList())
                .toSeq());
  }

  @Override
  public boolean hasNext() {
    if (next < count || source.hasNext()) {
      return true;
    }
    launcher.close();
    return false;
  }

  @Override
  public Object next() {
    if (next == count) {
      runBatch();
    }
    held.pointTo(
        heldBytes, BYTE_ARRAY_OFFSET + (long) starts[next], starts[next + 1] - starts[next]);
    if (skipped[next++]) {
      for (int ordinal = 0; ordinal < outputs.length; ordinal++) {
        results.setNullAt(ordinal);
      }
    } else {
      for (int ordinal = 0; ordinal < outputs.length; ordinal++) {
        outputs[ordinal].get(nextResult, results, ordinal);
      }
      nextResult++;
    }
    return joined;
  }

  private void runBatch() {
    launcher.startBatch();
    count = 0;
    next = 0;
    nextResult = 0;
    int live = 0;
    do {
      // The operator below is a projection, and those give this form.
      var row = (UnsafeRow) source.next();
      if (!hold(row)) {
        for (Lane lane : inputs) {
          lane.put(row, live);
        }
        live++;
      }
    } while (count < mostRows && bytes(live) < MOST_BYTES && source.hasNext());
    if (live > 0) {
      launcher.run(live);
    }
  }

  /** Keeps a copy of the row, and tells whether the kernel skips it. */
  private boolean hold(UnsafeRow row) {
    if (count == 0) {
      held = new UnsafeRow(row.numFields());
      joined.apply(held, results);
    }
    if (count + 1 == starts.length) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
      skipped = Arrays.copyOf(skipped, starts.length);
    }
    int end = Math.addExact(starts[count], row.getSizeInBytes());
    if (end > heldBytes.length) {
      heldBytes = Arrays.copyOf(heldBytes, Math.max(end, heldBytes.length + heldBytes.length / 2));
    }
    row.writeToMemory(heldBytes, BYTE_ARRAY_OFFSET + (long) starts[count]);
    boolean skip = false;
    for (Lane lane : inputs) {
      skip |= lane.isNull(row);
    }
    skipped[count] = skip;
    starts[++count] = end;
    return skip;
  }

  private long bytes(int live) {
    long bytes = starts[count];
    for (Lane lane : outputs) {
      bytes += lane.offset(live);
    }
    return bytes;
  }
}
