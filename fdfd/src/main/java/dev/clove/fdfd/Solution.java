package dev.clove.fdfd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clove.fdfd.internal.FieldFiles;
import dev.clove.formats.HostArray;
import dev.clove.formats.Npy;
import dev.clove.formats.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The last field of a solve, whether or not it converged.
 *
 * @param e the electric field, as {@code complex128} in the grid's shape
 * @param h the magnetic field ∇×E / (−iωμ), likewise
 * @param convergence how the solve went
 */
public record Solution(HostArray e, HostArray h, Convergence convergence) {
  /**
   * Writes {@code E.npy} and {@code H.npy} into a folder, which it makes if need be. The folder is
   * left without a file {@code NOT_CONVERGED.txt} only when both are in place and the solve
   * converged.
   */
  public void write(Path folder) throws IOException {
    FieldFiles.prepare(folder);
    Path mark = folder.resolve(FieldFiles.NOT_CONVERGED);
    String reason =
        convergence.converged()
            ? "The fields here were not all written.\n"
            : "The fields here are not a solution. The solve " + convergence + ".\n";
    OutputFile.write(mark, out -> out.write(reason.getBytes(UTF_8)));
    Npy.write(folder.resolve(FieldFiles.ELECTRIC), e);
    Npy.write(folder.resolve(FieldFiles.MAGNETIC), h);
    if (convergence.converged()) {
      Files.delete(mark);
    }
  }
}
