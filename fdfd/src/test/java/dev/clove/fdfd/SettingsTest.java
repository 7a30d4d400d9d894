package dev.clove.fdfd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.formats.HostArray;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;

class SettingsTest {
  private static Settings sent(Settings settings) throws IOException, ClassNotFoundException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(settings);
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      return (Settings) in.readObject();
    }
  }

  @Test
  void settingsTravelWithoutTheirListener() throws Exception {
    Settings copy =
        sent(
            Settings.standard()
                .withTolerance(1e-9)
                .withMaxIterations(7)
                .withAdjoint(true)
                .withListener((_, _) -> false));
    assertThat(copy)
        .extracting(Settings::tolerance, Settings::maxIterations, Settings::adjoint)
        .containsExactly(1e-9, 7, true);
    assertThat(copy.listener().proceed(1, 1)).isTrue();
  }

  @Test
  void aGuessIsNotDroppedInSilence() {
    assertThatThrownBy(() -> sent(Settings.standard().withGuess(HostArray.of(new double[1], 1))))
        .isInstanceOf(NotSerializableException.class)
        .hasMessageContaining("guess");
  }
}
