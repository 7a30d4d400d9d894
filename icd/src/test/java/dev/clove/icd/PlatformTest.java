package dev.clove.icd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clove.Device;
import dev.clove.DeviceInfo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The platform as other processes see it. The scenarios are in {@code host.c}. */
class PlatformTest {
  private static Hosts hosts;

  @BeforeAll
  static void install(@TempDir Path folder) throws Exception {
    hosts = Hosts.in(folder);
    hosts.compile("host", hosts.copy("host.c"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"buffers", "images", "events", "programs", "threads"})
  void aScenarioRunsSilently(String scenario) throws Exception {
    assertThat(hosts.run("./host", scenario).succeeded().err()).isEmpty();
  }

  @Test
  void aFaultIsAMessageAndTheHostLives() throws Exception {
    Hosts.Run run = hosts.run("./host", "fault").succeeded();
    assertThat(run.err()).startsWith("clove: ").contains("'cells' at index 4");
    assertThat(run.out()).contains("'cells' at index 4");
  }

  @Test
  void theCheckDeviceFindsARace() throws Exception {
    Hosts.Run run = hosts.run(Map.of("CLOVE_DEVICE", "check"), "./host", "race").succeeded();
    assertThat(run.err()).contains("race", "cells");
  }

  @Test
  void theHostKeepsItsSignalsLocaleStackAndOutput() throws Exception {
    Hosts.Run run = hosts.run(Map.of("LC_ALL", "C.UTF-8"), "./host", "manners").succeeded();
    assertThat(run.out()).isEqualTo("first\nkernel\nlast\n");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void theHostsOwnCrashIsItsOwn() throws Exception {
    assertThat(hosts.run("./host", "crash")).isEqualTo(new Hosts.Run(128 + 11, "", ""));
  }

  @Test
  void aWrongSettingIsNamed() throws Exception {
    assertThat(hosts.run(Map.of("CLOVE_THREADS", "many"), "./host", "buffers").err())
        .contains("CLOVE_THREADS", "is -5");
    assertThat(hosts.run(Map.of("CLOVE_JAVA_OPTS", "-Xnothing"), "./host", "buffers").err())
        .contains("-Xnothing", "is -5");
  }

  @Test
  void theTableHasTheHeadersOrder() throws Exception {
    var source = new StringBuilder("#include <CL/cl_icd.h>\n#include <stddef.h>\n");
    int offset = 0;
    for (ApiFunction function : ApiFunction.table()) {
      source.append(
          "_Static_assert(offsetof(cl_icd_dispatch, %s) == %s, \"\");\n"
              .formatted(function.name(), offset));
      offset += Long.BYTES;
    }
    Files.writeString(hosts.folder().resolve("table.c"), source);
    assertThat(hosts.run("cc", "-fsyntax-only", "table.c").err()).doesNotContain("error");
  }

  @Test
  void aMissingCompilerIsNamedAndTheInstallationStays() {
    assertThatThrownBy(() -> Icd.install(hosts.vendors(), "no-such-compiler"))
        .hasMessageContaining("there is no C compiler 'no-such-compiler'");
    assertThat(hosts.vendors())
        .isDirectoryContaining("glob:**/clove.icd")
        .isDirectoryNotContaining("glob:**/building*");
  }

  @Test
  void itJoinsAJvmWithoutCloveOnItsClassPath() throws Exception {
    Hosts.Run run =
        hosts.run(Hosts.JAVA, "--enable-native-access=ALL-UNNAMED", hosts.copy("JavaHost.java"));
    assertThat(run.succeeded().out()).isEqualTo("Clove CPU\n");
  }

  @Test
  void aCollectorThatCouldHangIsNamed() throws Exception {
    Hosts.Run run = hosts.run(Hosts.JAVA, "-XX:+UseSerialGC", hosts.copy("JavaHost.java"));
    assertThat(run.succeeded().err()).contains("-XX:+UseG1GC");
  }

  /** Prints the ids of the devices that have a driver. */
  static final class Lister {
    private Lister() {}

    public static void main(String[] arguments) {
      System.out.print(Device.list().stream().filter(DeviceInfo::usesDriver).toList());
    }
  }

  @Test
  void theDriverDeviceLeavesItOut() throws Exception {
    Hosts.Run run =
        hosts.run(Hosts.JAVA, "-cp", System.getProperty("java.class.path"), Lister.class.getName());
    assertThat(run.succeeded().out()).isEqualTo("[]");
  }
}
