package dev.clove.fdfd.scene;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;

/** A scene in TOML, and the line that each of its parts came from. */
public final class SceneFile {
  /** The newest version of the format. Every earlier one stays readable. */
  static final int FORMAT = 1;

  private final Path file;
  private final Scene scene;
  private final Map<Serializable, Entry> origins;

  private SceneFile(Path file, Scene scene, Map<Serializable, Entry> origins) {
    this.file = file;
    this.scene = scene;
    this.origins = origins;
  }

  /**
   * Reads a scene, and the material tables that it names.
   *
   * @throws SceneException naming the file and line of the first fault
   */
  public static SceneFile read(Path file) throws IOException {
    var reader = new SceneReader(Entry.parse(file));
    Scene.Builder parts = reader.read();
    try {
      return new SceneFile(file, parts.build(), reader.origins());
    } catch (SceneException fault) {
      throw locate(file, reader.origins(), fault);
    }
  }

  /** A scene as text that reads back as an equal scene, with its tables written in. */
  public static String format(Scene scene) {
    return new SceneWriter(scene).write();
  }

  /** The scene. */
  public Scene scene() {
    return scene;
  }

  /** A fault that was found in the scene later, with the file and the line in its message. */
  public SceneException locate(SceneException fault) {
    return locate(file, origins, fault);
  }

  private static SceneException locate(
      Path file, Map<Serializable, Entry> origins, SceneException fault) {
    String problem = String.valueOf(fault.getMessage());
    SceneException located =
        fault
            .part()
            .map(origins::get)
            .map(entry -> entry.fault(problem))
            .orElseGet(() -> new SceneException(file + ": " + problem));
    located.initCause(fault);
    return located;
  }
}
