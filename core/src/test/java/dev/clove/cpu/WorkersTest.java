package dev.clove.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.DeviceChoice;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
  @Test
  void startsOnlyTheThreadsThatALaunchAsksFor() {
    long before = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
    Set<Thread> seen = ConcurrentHashMap.newKeySet();
    try (var workers = new Workers(4096)) {
      for (int launch = 0; launch < 20; launch++) {
        var all = new Phaser(2);
        workers.run(
            2,
            () -> {
              seen.add(Thread.currentThread());
              all.arriveAndAwaitAdvance();
            });
      }
    }
    assertThat(seen).hasSizeGreaterThan(1);
    assertThat(ManagementFactory.getThreadMXBean().getTotalStartedThreadCount() - before)
        .isLessThan(1000);
  }

  @Test
  void launchesThatLastGetAllTheirThreadsEvenSideBySide() {
    int count = Runtime.getRuntime().availableProcessors() + 6;
    try (var workers = new Workers(2 * count)) {
      for (int round = 1; round <= 20; round++) {
        var all = new Phaser(2 * count);
        Runnable launch = () -> workers.run(count, all::arriveAndAwaitAdvance);
        var other = CompletableFuture.runAsync(launch, Thread.ofPlatform().daemon()::start);
        launch.run();
        other.join();
        assertThat(all.getPhase()).isOne();
      }
    }
  }

  @Test
  void aLargeLaunchStartsNoCrowdOfThreads() {
    long before = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
    for (String name : List.of("cpu", "check")) {
      try (var device = Device.open(DeviceChoice.named(name).withThreads(4096))) {
        Buffer out = device.buffer(Scalar.INT, 1 << 16);
        device
            .compile(Source.of("kernel void k(global int *x) { x[get_global_id(0)] = 7; }"))
            .kernel()
            .launch(Range.of(out.length()).withLocal(16), out);
        assertThat(out.toIntArray()).containsOnly(7);
      }
    }
    assertThat(ManagementFactory.getThreadMXBean().getTotalStartedThreadCount() - before)
        .isLessThan(100 + 8L * Runtime.getRuntime().availableProcessors());
  }
}
