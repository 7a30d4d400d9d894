package dev.clove.spark.internal.stencil;

import dev.clove.Program;
import dev.clove.spark.internal.Jobs;
import dev.clove.spark.internal.Location;
import dev.clove.spark.internal.Packed;
import dev.clove.spark.internal.Staging;
import dev.clove.spark.internal.TaskDevice;
import dev.clove.spark.internal.nio.Places;
import dev.clove.stencil.divide.Block;
import dev.clove.stencil.divide.Cells;
import dev.clove.stencil.divide.Division;
import dev.clove.stencil.divide.Patch;
import dev.clove.stencil.divide.Round;
import dev.clove.stencil.divide.Worker;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.ContextCleaner;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.Tuple2;

/**
 * The blocks of a run, one a partition, in the executors' memory or on their disks. A round
 * shuffles only the halos, and zips them with the blocks where those are.
 *
 * <p>A lost block is computed again from the last checkpoint, with the halos that the others have
 * sent since. That takes time in the square of the rounds, so checkpoints are frequent. They are
 * files of this class's own, since Spark's need a setting of the whole context and are not deleted.
 */
@SuppressWarnings("serial") // javac takes any package named "internal" for one of the JDK's.
public final class BlockStore implements AutoCloseable {
  private static final int FEWEST_ROUNDS = 8;
  private static final int MOST_ROUNDS = 32;

  /** Between those limits, checkpoints take one part in so many of the time. */
  private static final int CHECKPOINT_SHARE = 10;

  private final SparkSession spark;
  private final Division division;
  private final Places places;
  private final Location checkpoints;
  private final List<Integer> shuffles = new ArrayList<>();
  private @Nullable Staging staging;
  private List<Location> saved = List.of();
  private JavaRDD<Packed<Block>> blocks;
  private int rounds;
  private long nextCheckpoint = System.nanoTime();

  /** Nothing is loaded until {@link #load}. */
  public BlockStore(
      SparkSession spark,
      Division division,
      List<Contents> contents,
      Places places,
      Location checkpoints) {
    this.spark = spark;
    this.division = division;
    this.places = places;
    this.checkpoints = checkpoints;
    blocks =
        numbered(
            number -> {
              List<Patch> grids = new ArrayList<>();
              for (Contents each : contents) {
                grids.add(each.load(division.owned(number, grids.size())));
              }
              return new Block(number, grids);
            });
  }

  private JavaRDD<Packed<Block>> numbered(Function<Integer, Block> maker) {
    return JavaSparkContext.fromSparkContext(spark.sparkContext())
        .parallelize(IntStream.range(0, division.blocks()).boxed().toList(), division.blocks())
        .map(maker)
        .map(Packed::new)
        .persist(StorageLevel.MEMORY_AND_DISK());
  }

  /** Loads the blocks and compiles the kernels. Returns the first block's device. */
  public TaskDevice.Description load() throws IOException {
    Division shared = division;
    return gather(
            blocks,
            _ -> {
              worker(shared);
              return TaskDevice.alone().describe();
            })
        .getFirst();
  }

  private static Worker worker(Division division) {
    TaskDevice lent = TaskDevice.alone();
    return new Worker(
        division,
        lent.device(),
        source -> lent.kept(Program.class, source.text(), device -> device.compile(source)));
  }

  /** Takes every block through a round, and returns their shares of its reductions. */
  public List<double[]> advance(Round round) throws IOException {
    if (rounds >= MOST_ROUNDS
        || (rounds >= FEWEST_ROUNDS && System.nanoTime() - nextCheckpoint > 0)) {
      checkpoint();
    }
    Division shared = division;
    JavaRDD<Packed<Block>> next;
    if (round.hasHalos()) {
      JavaPairRDD<Integer, Packed<Round.Parcel>> halos =
          blocks
              .flatMap(block -> round.parcels(block.value()).iterator())
              .mapToPair(parcel -> new Tuple2<>(parcel.receiver(), new Packed<>(parcel)))
              .partitionBy(new HashPartitioner(division.blocks()));
      shuffles.add(((ShuffleDependency<?, ?, ?>) halos.rdd().dependencies().head()).shuffleId());
      next =
          blocks.zipPartitions(
              halos.values(),
              (own, halo) -> List.of(advance(shared, only(own), round, halo)).iterator());
    } else {
      next =
          blocks.map(block -> advance(shared, block.value(), round, Collections.emptyIterator()));
    }
    JavaRDD<Packed<Block>> previous = blocks;
    blocks = next.persist(StorageLevel.MEMORY_AND_DISK());
    rounds++;
    try {
      return gather(blocks, Block::partials);
    } finally {
      previous.unpersist(false);
    }
  }

  private static Packed<Block> advance(
      Division division, Block block, Round round, Iterator<Packed<Round.Parcel>> halo) {
    List<Round.Parcel> parcels = new ArrayList<>();
    halo.forEachRemaining(parcel -> parcels.add(parcel.value()));
    return new Packed<>(worker(division).advance(block, round, parcels.iterator()));
  }

  /** Reaching the end lets Spark drop the block from memory, to make room for its successor. */
  private static Block only(Iterator<Packed<Block>> partition) {
    Block block = partition.next().value();
    if (partition.hasNext()) {
      throw new IllegalStateException("two blocks in one partition");
    }
    return block;
  }

  private void checkpoint() throws IOException {
    long start = System.nanoTime();
    Staging folder = staging == null ? Staging.in(spark, checkpoints) : staging;
    staging = folder;
    List<Location> files =
        gather(
            blocks,
            block ->
                folder.stage(
                    "block",
                    path -> {
                      try (var out =
                          new ObjectOutputStream(
                              new BufferedOutputStream(Files.newOutputStream(path), 1 << 16))) {
                        out.writeObject(block);
                      }
                    }));
    forget();
    for (Location old : saved) {
      places.storage().fileSystem(old).delete(old.parent().hadoop(), true);
    }
    saved = files;
    Places shared = places;
    blocks =
        numbered(
            number -> {
              try (var in =
                  new ObjectInputStream(
                      new BufferedInputStream(
                          Files.newInputStream(shared.path(files.get(number))), 1 << 16))) {
                return (Block) in.readObject();
              }
            });
    rounds = 0;
    // Reading the files again takes about as long as writing them.
    nextCheckpoint = System.nanoTime() + 2 * CHECKPOINT_SHARE * (System.nanoTime() - start);
  }

  /**
   * Spark's {@code cleanShuffleDependencies} follows every path through the lineage, and those
   * double with each round.
   */
  private void forget() {
    blocks.unpersist(false);
    Option<ContextCleaner> cleaner = spark.sparkContext().cleaner();
    if (cleaner.isDefined()) {
      shuffles.forEach(shuffle -> cleaner.get().doCleanupShuffle(shuffle, false));
    }
    shuffles.clear();
  }

  /** The indices of a grid's first NaN or infinity. */
  public Optional<long[]> findNonFinite(int grid) throws IOException {
    return gather(blocks, block -> block.grids().get(grid).findNonFinite().orElse(new long[0]))
        .stream()
        .filter(indices -> indices.length > 0)
        .min(Arrays::compare);
  }

  /** Brings some cells of a grid to the driver. */
  public Patch read(int grid, Cells cells) throws IOException {
    Set<Integer> owners = division.owners(grid, cells).boxed().collect(Collectors.toSet());
    Patch patch = Patch.zeros(cells, division.grids().get(grid).elementType());
    JavaRDD<Packed<Block>> wanted =
        JavaRDD.fromRDD(
            PartitionPruningRDD.create(
                blocks.rdd(),
                (Function1<Object, Object> & Serializable)
                    number -> owners.contains((Integer) number)),
            blocks.classTag());
    Jobs.stream(
        spark,
        wanted.map(block -> block.value().grids().get(grid).cut(cells)),
        (_, part) -> patch.paste(part));
    return patch;
  }

  private <R> List<R> gather(JavaRDD<Packed<Block>> from, Function<Block, R> task)
      throws IOException {
    var results = new TreeMap<Integer, R>();
    Jobs.stream(spark, from.map(Packed::value).map(task), results::put);
    return List.copyOf(results.values());
  }

  /** Frees the blocks and the halos, and deletes the checkpoints. */
  @Override
  public void close() {
    try {
      if (!spark.sparkContext().isStopped()) {
        forget();
      }
    } finally {
      if (staging != null) {
        staging.close();
      }
    }
  }
}
