package dev.clove.cli;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class FootprintTest {
  private static final long MIB = 1 << 20;

  @Test
  void countsABufferBesideItsCopyOnlyIfTheyShareMemory() {
    var cpu = new Footprint(true, () -> 1024 * MIB);
    var gpu = new Footprint(false, () -> 1024 * MIB);
    assertThatNoException().isThrownBy(() -> cpu.requireRoomToLoad(400 * MIB));
    cpu.add(400 * MIB);
    gpu.add(400 * MIB);
    assertThatThrownBy(() -> cpu.requireRoomToLoad(300 * MIB))
        .hasMessageContaining("need " + 1000 * MIB + " bytes");
    assertThatNoException().isThrownBy(() -> cpu.require(400 * MIB));
    assertThatNoException().isThrownBy(() -> gpu.requireRoomToLoad(900 * MIB));
  }
}
