package dev.clove.imaging.engine;

import dev.clove.imaging.Region;
import java.io.IOException;

/** Where a job's tiles go. They come from left to right, band after band. */
interface Sink {
  /** Where to compute a tile. */
  View target(Region tile);

  /** Takes a tile whose launches are in the queue. */
  default void accept(View tile) throws IOException {}
}
