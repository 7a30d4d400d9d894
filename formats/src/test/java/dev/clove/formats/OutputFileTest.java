package dev.clove.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  @TempDir Path folder;

  @Test
  void failureLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "old");
    OutputFile.Content failing =
        out -> {
          out.write(new byte[1 << 20]);
          throw new IOException("disk full");
        };
    assertThatThrownBy(() -> OutputFile.write(file, failing)).hasMessageContaining("disk full");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("a");
  }

  @Test
  void linksAreFollowed() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "old");
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    OutputFile.write(link, out -> out.write('x'));
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("x");
  }

  @Test
  void impossiblePathsAreKnownInAdvance() {
    assertThatThrownBy(() -> OutputFile.check(folder)).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> OutputFile.check(folder.resolve("no/a")))
        .hasMessageContaining("there is no folder");
  }
}
