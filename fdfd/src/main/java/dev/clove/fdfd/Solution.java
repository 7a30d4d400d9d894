package dev.clove.fdfd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The last field of a solve, whether or not it converged.
 *
 * @param e the electric field, as {@code complex128} in the grid's shape
 * @param h the magnetic field ∇×E / (−iωμ), likewise
 * @param convergence how the solve went
 */
public record Solution(HostArray e, HostArray h, Convergence convergence) {
  private static final String E = "E.npy";
  private static final String H = "H.npy";
  private static final String MARK = "NOT_CONVERGED.txt";

  /** Makes the folder, and throws now if {@link #write} could not write into it. */
  public static void prepare(Path folder) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new IOException(folder + ": is a file, not a folder");
    }
    Files.createDirectories(folder);
    for (String name : List.of(E, H, MARK)) {
      OutputFile.check(folder.resolve(name));
    }
  }

  /**
   * Writes {@code E.npy} and {@code H.npy}. The folder is left without a file {@code
   * NOT_CONVERGED.txt} only when both are in place and the solve converged.
   */
  public void write(Path folder) throws IOException {
    prepare(folder);
    Path mark = folder.resolve(MARK);
    String reason =
        convergence.converged()
            ? "The fields here were not all written.\n"
            : "The fields here are not a solution. The solve " + convergence + ".\n";
    OutputFile.write(mark, out -> out.write(reason.getBytes(UTF_8)));
    Npy.write(folder.resolve(E), e);
    Npy.write(folder.resolve(H), h);
    if (convergence.converged()) {
      Files.delete(mark);
    }
  }
}
