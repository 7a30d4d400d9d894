package dev.clove.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.clove.DeviceException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NativeMemoryTest {
  @ParameterizedTest
  @CsvSource({"4096, 1024, 2816", "4096, 100, 3740", "4096, 3072, 2816", "256, 128, 64"})
  void leavesRoomForTheHeapAndTheJvm(long limit, long maxHeap, long budget) {
    assertThat(NativeMemory.budget(limit << 20, maxHeap << 20)).isEqualTo(budget << 20);
  }

  @ParameterizedTest
  @CsvSource({"1000, 1000", "2k, 2048", "' 512 MiB ', 536870912", "1.5GB, 1610612736"})
  void readsSizesAsPeopleWriteThem(String text, long bytes) {
    assertThat(new NativeMemory(text).budget()).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "lots", "1,5G", "50%"})
  void refusesWhatIsNoSize(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(new NativeMemory(text)::budget)
        .withMessageContainingAll("CLOVE_MEMORY", text);
  }

  @Test
  void hasRoomAgainAfterARelease() {
    var memory = new NativeMemory("100");
    memory.reserve(60, "");
    assertThatExceptionOfType(DeviceException.class)
        .isThrownBy(() -> memory.reserve(41, ""))
        .withMessageContainingAll("41 bytes", "60 in use", "limit of 100");
    memory.release(60);
    memory.reserve(100, "");
  }
}
