package dev.clove.cli.kernel;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class HostRoomTest {
  private static final long MIB = 1 << 20;

  @Test
  void countsABufferBesideItsCopyOnlyIfTheyShareMemory() {
    var cpu = new HostRoom(true, () -> 1024 * MIB);
    var gpu = new HostRoom(false, () -> 1024 * MIB);
    assertThatNoException().isThrownBy(() -> cpu.requireToLoad(400 * MIB));
    cpu.add(400 * MIB);
    gpu.add(400 * MIB);
    assertThatThrownBy(() -> cpu.requireToLoad(300 * MIB))
        .hasMessageContaining("need " + 1000 * MIB + " bytes");
    assertThatNoException().isThrownBy(() -> cpu.require(400 * MIB));
    assertThatNoException().isThrownBy(() -> gpu.requireToLoad(900 * MIB));
  }
}
