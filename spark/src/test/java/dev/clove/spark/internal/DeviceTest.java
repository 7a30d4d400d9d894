package dev.clove.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.CancelledException;
import dev.clove.DeviceInfo;
import dev.clove.Range;
import dev.clove.Scalar;
import dev.clove.Source;
import dev.clove.spark.Sessions;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class DeviceTest {
  // Tasks of the local session share these with the test.
  private static final CountDownLatch SPINNING = new CountDownLatch(1);
  private static final CompletableFuture<Throwable> STOPPED = new CompletableFuture<>();

  private static final List<DeviceInfo> MACHINE =
      List.of(
          gpu("gpu:0", "Intel(R) OpenCL"),
          gpu("gpu:1", "NVIDIA CUDA"),
          gpu("gpu:2", "NVIDIA CUDA"));

  private static DeviceInfo gpu(String id, String platform) {
    Map<String, Object> answers =
        Map.of("id", id, "platform", platform, "type", DeviceInfo.Type.GPU);
    return (DeviceInfo)
        Proxy.newProxyInstance(
            DeviceInfo.class.getClassLoader(),
            new Class<?>[] {DeviceInfo.class},
            (_, method, _) -> answers.get(method.getName()));
  }

  private static String card(String address, String visible) {
    return DeviceRule.ofAddress(
        address, MACHINE, visible == null ? Map.of() : Map.of("CUDA_VISIBLE_DEVICES", visible));
  }

  @Test
  void anAddressCountsTheVendorsVisibleCards() {
    assertThat(card("0", null)).isEqualTo("gpu:1");
    assertThat(card("1", null)).isEqualTo("gpu:2");
    assertThat(card("5", "5, 7")).isEqualTo("gpu:1");
    assertThat(card("0", "1,0")).isEqualTo("gpu:2");
    assertThat(card("1", "5,7")).isEqualTo("gpu:2");
    assertThat(card("GPU-b", "GPU-a,GPU-b")).isEqualTo("gpu:2");
    assertThat(card("gpu:0", "5")).isEqualTo("gpu:0");
    assertThatThrownBy(() -> card("3", "5,7"))
        .hasMessageContainingAll("the GPU '3'", "[gpu:1, gpu:2]", "CUDA_VISIBLE_DEVICES=5,7");
    assertThatThrownBy(() -> DeviceRule.ofAddress("0", List.of(), Map.of()))
        .hasMessageContaining("has no GPU");
  }

  @Test
  void tasksShareADeviceUnlessTheyWouldWaitForEachOther() {
    var pool = new DevicePool();
    DevicePool.Entry first = pool.take("cpu", 1, false);
    assertThat(pool.take("cpu", 1, false)).isSameAs(first);
    DevicePool.Entry alone = pool.take("cpu", 1, true);
    assertThat(alone).isNotSameAs(first);
    DevicePool.Entry wide = pool.take("cpu", 3, false);
    assertThat(wide.device.info().computeUnits()).isEqualTo(3);
    assertThat(pool.take("cpu", 3, false)).isNotSameAs(wide);

    pool.giveBack(alone, false);
    assertThat(pool.take("cpu", 1, true)).isSameAs(alone);
    pool.giveBack(alone, true);
    assertThat(pool.take("cpu", 1, true)).isNotSameAs(alone);
    assertThatThrownBy(alone.device::finish).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aLaterTaskFindsWhatAnEarlierOneCompiledAndHasItsShareOfTheCores() throws IOException {
    List<String> found = new ArrayList<>();
    for (String maker : List.of("first", "second")) {
      Jobs.each(
          Sessions.local(),
          List.of(maker),
          name ->
              TaskDevice.shared()
                  .kept(
                      String.class, DeviceTest.class, it -> name + " " + it.info().computeUnits()),
          (_, kept) -> found.add(kept));
    }
    assertThat(found).containsExactly("first 1", "first 1");
  }

  @Test
  void aTaskBorrowsOnceHoweverOftenItAsks() throws IOException {
    List<Boolean> same = new ArrayList<>();
    Jobs.each(
        Sessions.local(),
        List.of(1, 2, 3),
        _ -> {
          var first = TaskDevice.shared().queue();
          first.finish();
          return TaskDevice.shared().queue() == first;
        },
        (_, found) -> same.add(found));
    assertThat(same).containsExactly(true, true, true);
  }

  @Test
  @Timeout(120)
  void aKilledTaskCancelsItsKernel() throws Exception {
    assertThatThrownBy(
            () ->
                Jobs.each(
                    Sessions.local(),
                    List.of(true, false),
                    endless -> {
                      if (endless) {
                        spin();
                      }
                      SPINNING.await();
                      return 0;
                    },
                    (_, _) -> {
                      throw new IOException("the driver gave up");
                    }))
        .hasMessage("the driver gave up");
    assertThat(STOPPED.get()).isInstanceOf(CancelledException.class);
  }

  private static void spin() {
    TaskDevice task = TaskDevice.shared();
    Source source = Source.of("kernel void spin(global volatile int *x) { while (*x == 0) {} }");
    try (var zero = task.device().buffer(Scalar.INT, 1)) {
      var event = task.queue().launch(task.device().compile(source).kernel(), Range.of(1), zero);
      SPINNING.countDown();
      event.await();
    } catch (RuntimeException thrown) {
      STOPPED.complete(thrown);
      throw thrown;
    }
  }
}
