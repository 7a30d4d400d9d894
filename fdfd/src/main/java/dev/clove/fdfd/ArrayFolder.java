package dev.clove.fdfd;

import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Function;

/**
 * A problem as a folder of {@code .npy} files: {@code dx_e_x} to {@code dx_h_z}, {@code epsilon}
 * and {@code J}, and where present {@code mu}, {@code pec} and {@code pmc}. A refusal names the
 * file.
 */
public final class ArrayFolder {
  private final Path path;

  private ArrayFolder(Path path) {
    this.path = path;
  }

  /** The problem in this folder. Nothing is read yet. */
  public static ArrayFolder of(Path folder) {
    return new ArrayFolder(folder);
  }

  /** Reads the widths alone, which are enough to tell whether the problem fits a device. */
  public YeeGrid grid() throws IOException {
    return new YeeGrid(axis("x"), axis("y"), axis("z"));
  }

  /** Whether there is a permeability or a magnetic conductor. */
  public boolean isMagnetic() {
    return has("mu") || has("pmc");
  }

  /** Reads the whole problem, at an angular frequency. */
  public Problem read(Complex omega) throws IOException {
    YeeGrid grid = grid();
    HostArray epsilon = read("epsilon", array -> Checks.array("epsilon", array, grid.shape()));
    HostArray current = read("J", array -> Checks.array("J", array, grid.shape()));
    Problem problem = Problem.of(grid, omega, epsilon, current);
    problem = has("mu") ? read("mu", problem::withMu) : problem;
    problem = has("pec") ? read("pec", problem::withPec) : problem;
    return has("pmc") ? read("pmc", problem::withPmc) : problem;
  }

  private GridAxis axis(String name) throws IOException {
    HostArray e = read("dx_e_" + name, array -> widths(array, Math.max(1, array.length())));
    return GridAxis.of(e, read("dx_h_" + name, array -> widths(array, e.length())));
  }

  private static HostArray widths(HostArray array, long cells) {
    Checks.array("the array of widths", array, cells);
    return Checks.each("the width", array, GridAxis::isWidth, "have a positive real part");
  }

  /** A broken link counts, so that it is reported rather than passed over. */
  private boolean has(String name) {
    return Files.exists(file(name)) || Files.isSymbolicLink(file(name));
  }

  private Path file(String name) {
    return path.resolve(name + ".npy");
  }

  private <T> T read(String name, Function<HostArray, T> check) throws IOException {
    return read(file(name), check);
  }

  /** What the check refuses is blamed on the file. */
  static <T> T read(Path file, Function<HostArray, T> check) throws IOException {
    if (!Files.exists(file)) {
      throw new NoSuchFileException(file.toString());
    }
    try {
      return check.apply(Npy.read(file));
    } catch (IllegalArgumentException wrong) {
      throw new IllegalArgumentException(file + ": " + wrong.getMessage(), wrong);
    }
  }
}
