package dev.clove.imaging;

import dev.clove.formats.Channels;
import dev.clove.formats.ElementType;
import dev.clove.formats.HostArray;
import dev.clove.formats.PictureReader;
import dev.clove.formats.PictureWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Writes a graph's rows to a file that is like its main input. */
final class Saving {
  interface Bands {
    void accept(HostArray rows) throws IOException;
  }

  /** Gives all rows from the top down, as often as it is asked. */
  interface Source {
    void stream(ElementType type, Bands bands) throws IOException;
  }

  private Saving() {}

  static void save(
      Lowering lowering,
      Region region,
      Path file,
      UnaryOperator<PictureWriter.Options> options,
      Source source)
      throws IOException {
    Optional<PictureReader> input = lowering.mainInput();
    PictureWriter.Options kept =
        input
            .map(
                main ->
                    PictureWriter.Options.standard()
                        .withDepth(main.depth())
                        .withMetadata(main.metadata()))
            .orElse(PictureWriter.Options.standard());
    Channels most = options.apply(kept).channelsIn(file);
    // Only the pixels tell which channels they need. Where those are more, the job starts again.
    for (Channels channels = input.map(PictureReader::channels).orElse(Channels.RGBA); ; ) {
      PictureWriter.Options chosen = options.apply(kept.withChannels(channels));
      var watch = new ChannelWatch(chosen.channelsIn(file), most);
      try (var writer = PictureWriter.create(file, region.width(), region.height(), chosen)) {
        source.stream(writer.rowType(), rows -> writer.write(watch.pass(rows)));
        writer.finish();
        return;
      } catch (ChannelWatch.TooFew lacking) {
        channels = lacking.needed;
      }
    }
  }
}
