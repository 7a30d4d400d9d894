package dev.clove;

import java.util.Locale;
import java.util.Map;

/** The ways to name a device. {@code toString()} gives the name as a user writes it. */
sealed interface DeviceName {
  enum Plain implements DeviceName {
    AUTO,
    CPU,
    CHECK,
    GPU;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  record Gpu(int number) implements DeviceName {
    @Override
    public String toString() {
      return "gpu:" + number;
    }
  }

  record Driver(String text) implements DeviceName {
    @Override
    public String toString() {
      return "driver:" + text;
    }
  }

  record Index(int index) implements DeviceName {
    @Override
    public String toString() {
      return Integer.toString(index);
    }
  }

  static DeviceName fromEnvironment(Map<String, String> environment) {
    String name = environment.getOrDefault("CLOVE_DEVICE", "");
    try {
      return name.isBlank() ? Plain.AUTO : parse(name);
    } catch (IllegalArgumentException wrong) {
      throw new IllegalArgumentException("CLOVE_DEVICE: " + wrong.getMessage(), wrong);
    }
  }

  static DeviceName parse(String typed) {
    String name = typed.strip();
    String lower = name.toLowerCase(Locale.ROOT);
    for (Plain plain : Plain.values()) {
      if (plain.toString().equals(lower)) {
        return plain;
      }
    }
    if (lower.matches("gpu:[0-9]{1,9}")) {
      return new Gpu(Integer.parseInt(name.substring("gpu:".length())));
    }
    if (lower.startsWith("driver:") && !lower.equals("driver:")) {
      return new Driver(name.substring("driver:".length()).strip());
    }
    throw new IllegalArgumentException(
        "unknown device '" + typed + "': use auto, cpu, check, gpu, gpu:N or driver:TEXT");
  }
}
