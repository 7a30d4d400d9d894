package dev.clove.imaging.operations;

import dev.clove.imaging.model.Plane;
import dev.clove.imaging.model.Property;
import dev.clove.imaging.model.SourceOperation;
import dev.clove.imaging.model.Values;
import java.nio.file.Path;
import java.util.List;

/** A picture from a file, whose rows are read as tiles need them. */
final class Load extends SourceOperation {
  private static final Property<String> PATH =
      Property.text("path", "", "The PNG, JPEG, TIFF, BMP, GIF or .npy file");

  Load() {
    super("load", "A picture from a file", PATH);
  }

  @Override
  public List<String> aliases() {
    return List.of("png-load", "jpg-load", "tiff-load");
  }

  @Override
  protected Plane source(Values values) {
    if (values.get(PATH).isEmpty()) {
      throw new IllegalArgumentException("load needs a path");
    }
    return values.files().apply(Path.of(values.get(PATH)));
  }
}
