package dev.clove;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.clove.backend.Backend;
import dev.clove.backend.Candidate;
import dev.clove.backend.Settings;
import dev.clove.driver.Drivers;
import dev.clove.host.CheckCandidate;
import dev.clove.host.CpuCandidate;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeviceChoiceTest {
  private static final Candidate CPU = new CpuCandidate(Settings.from(Map.of()));

  private static final Candidate CHECK = new CheckCandidate(Settings.from(Map.of()));
  private static final List<Candidate> DRIVERS =
      List.of(
          fake(
              "Xeon by Intel",
              "Portable Computing Language",
              DeviceInfo.Type.CPU,
              true,
              0,
              "OpenCL 3.0 PoCL"),
          fake("Xeon", "Intel(R) OpenCL", DeviceInfo.Type.CPU, true, 0, ""),
          fake("Small", "First", DeviceInfo.Type.GPU, true, 1, ""),
          fake("Fast", "Second", DeviceInfo.Type.GPU, false, 2, ""));

  record Fake(DeviceInfo info, double power, String aliases) implements Candidate {
    @Override
    public Backend open() {
      throw new UnsupportedOperationException();
    }
  }

  private static Candidate fake(
      String name,
      String platform,
      DeviceInfo.Type type,
      boolean doubles,
      double power,
      String aliases) {
    Map<String, Object> answers =
        Map.of(
            "name", name,
            "toString", name,
            "platform", platform,
            "type", type,
            "supportsDoubles", doubles,
            "supportsImages", true,
            "memoryBytes", 1000L);
    Object info =
        Proxy.newProxyInstance(
            DeviceInfo.class.getClassLoader(),
            new Class<?>[] {DeviceInfo.class},
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "hashCode" -> name.hashCode();
                  case "equals" -> self == arguments[0];
                  default -> answers.get(method.getName());
                });
    return new Fake((DeviceInfo) info, power, aliases);
  }

  private static String chosen(DeviceChoice choice) {
    return choice
        .choose(new Catalogue(CPU, CHECK, () -> new Drivers(DRIVERS, List.of())))
        .info()
        .name();
  }

  @Test
  void autoTakesTheBestGpuThatCanDoTheJobElseCpu() {
    DeviceChoice auto = DeviceChoice.named("auto");
    assertThat(chosen(auto)).isEqualTo("Fast");
    assertThat(chosen(auto.needingDoubles())).isEqualTo("Small");
    assertThat(chosen(auto.needingMemory(1001))).isEqualTo("Clove CPU");
    assertThat(chosen(auto.needing(Source.of("kernel void f(double x) {}")))).isEqualTo("Small");
    assertThat(chosen(auto.needing(Source.of("kernel void f(float x) {}")))).isEqualTo("Fast");
  }

  @Test
  void numbersDevicesInTheDriversOrder() {
    assertThat(chosen(DeviceChoice.named("gpu"))).isEqualTo("Fast");
    assertThat(chosen(DeviceChoice.named(" GPU:0 "))).isEqualTo("Small");
    assertThat(chosen(DeviceChoice.at(0))).isEqualTo("Clove CPU");
    assertThat(chosen(DeviceChoice.at(2))).isEqualTo("Xeon");
  }

  @Test
  void matchesPlatformsThenNamesThenVersions() {
    assertThat(chosen(DeviceChoice.named("driver:INTEL"))).isEqualTo("Xeon");
    assertThat(chosen(DeviceChoice.named("driver:xeon"))).isEqualTo("Xeon");
    assertThat(chosen(DeviceChoice.named("driver:mall"))).isEqualTo("Small");
    assertThat(chosen(DeviceChoice.named("driver:pocl"))).isEqualTo("Xeon by Intel");
  }

  @Test
  void aNamedDeviceNeverFallsBack() {
    assertThatExceptionOfType(DeviceException.class)
        .isThrownBy(() -> chosen(DeviceChoice.named("gpu:1").needingDoubles()))
        .withMessage("no device 'gpu:1' can do the job: Fast lacks double precision");
    assertThatExceptionOfType(DeviceException.class)
        .isThrownBy(() -> chosen(DeviceChoice.named("gpu:2")))
        .withMessageStartingWith("there is no device 'gpu:2': this machine has cpu, Xeon by Intel");
    assertThatExceptionOfType(DeviceException.class).isThrownBy(() -> chosen(DeviceChoice.at(-1)));
  }

  @Test
  void cpuStartsNoDriver() {
    var catalogue =
        new Catalogue(
            CPU,
            CHECK,
            () -> {
              throw new AssertionError("the drivers were started");
            });
    assertThat(DeviceChoice.named("cpu").choose(catalogue)).isSameAs(CPU);
    assertThat(DeviceChoice.named("check").choose(catalogue)).isSameAs(CHECK);
  }

  @Test
  void everyListedDeviceOpensByItsIdAndIndex() {
    List<DeviceInfo> devices = Device.list();
    assertThat(devices.getFirst().id()).isEqualTo("cpu");
    for (int index = 0; index < devices.size(); index++) {
      try (var byId = Device.open(devices.get(index).id());
          var byIndex = Device.open(DeviceChoice.at(index))) {
        assertThat(byId.info().name()).isEqualTo(devices.get(index).name());
        assertThat(byIndex.info().platform()).isEqualTo(devices.get(index).platform());
      }
    }
  }

  @Test
  void readsTheEnvironment() {
    assertThat(DeviceName.fromEnvironment(Map.of("CLOVE_DEVICE", "gpu:3"))).hasToString("gpu:3");
    assertThat(DeviceName.fromEnvironment(Map.of("CLOVE_DEVICE", ""))).hasToString("auto");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> DeviceName.fromEnvironment(Map.of("CLOVE_DEVICE", "cuda")))
        .withMessageStartingWith("CLOVE_DEVICE: unknown device 'cuda'");
    Settings settings = Settings.from(Map.of("CLOVE_THREADS", "3", "CLOVE_VECTORISE", "False"));
    assertThat(settings.threads()).isEqualTo(3);
    assertThat(settings.vectorise()).isFalse();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Settings.from(Map.of("CLOVE_THREADS", "0")))
        .withMessageContaining("CLOVE_THREADS");
  }

  @Test
  void setsTheThreadCount() {
    try (var device = Device.open(DeviceChoice.named("cpu").withThreads(3))) {
      assertThat(device.info().computeUnits()).isEqualTo(3);
    }
    assertThatIllegalArgumentException().isThrownBy(() -> DeviceChoice.named("cpu").withThreads(0));
  }
}
