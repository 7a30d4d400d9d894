package dev.clove.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import org.junit.jupiter.api.Test;

class ExitTest {
  @Test
  void aFailureThatHoldsOnlyAPathGainsItsCause() {
    assertThat(Exit.of(new NotDirectoryException("out")).message())
        .isEqualTo("out: is not a folder");
    assertThat(Exit.of(new FileAlreadyExistsException("out")).message())
        .isEqualTo("out: exists already");
    assertThat(Exit.of(new UncheckedIOException(new NoSuchFileException("in"))).message())
        .isEqualTo("in: no such file");
  }
}
