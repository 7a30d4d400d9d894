package dev.clove.testing;

import dev.clove.DeviceInfo;
import dev.clove.testing.Section.Entry;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * What a file's tests ask of a device.
 *
 * @param version the lowest version of OpenCL C, such as 12 for 1.2
 */
record Requirements(
    int version, Pattern platform, Pattern device, List<String> extensions, boolean images) {
  private static final int LANGUAGE_VERSION = 12;

  static Requirements of(Section config) {
    return new Requirements(
        config.find("clc_version_min").map(Requirements::version).orElse(10),
        pattern(config, "platform_regex"),
        pattern(config, "device_regex"),
        Stream.of("require_platform_extensions", "require_device_extensions")
            .flatMap(key -> config.all(key).stream())
            .flatMap(entry -> extensions(entry).stream())
            .toList(),
        config.flag("need_image_support"));
  }

  /** Why the tests cannot run on a device, if so. */
  Optional<String> unmet(DeviceInfo info, Predicate<String> hasExtension) {
    if (version > LANGUAGE_VERSION) {
      return Optional.of("needs OpenCL C " + version / 10 + "." + version % 10);
    }
    if (!platform.matcher(info.platform()).find()) {
      return Optional.of("is for platforms named " + platform);
    }
    if (!device.matcher(info.name()).find()) {
      return Optional.of("is for devices named " + device);
    }
    if (images && !info.supportsImages()) {
      return Optional.of("needs images");
    }
    return extensions.stream().filter(hasExtension.negate()).findFirst().map("needs "::concat);
  }

  private static int version(Entry entry) {
    if (!entry.value().matches("\\d\\.?\\d")) {
      throw entry.wrong("expected a version such as 12, not '" + entry.value() + "'");
    }
    return Integer.parseInt(entry.value().replace(".", ""));
  }

  private static List<String> extensions(Entry entry) {
    if (!entry.words().stream().allMatch(name -> name.matches("[A-Za-z_]\\w*"))) {
      throw entry.wrong("expected names with spaces between, not '" + entry.value() + "'");
    }
    return entry.words();
  }

  private static Pattern pattern(Section config, String key) {
    try {
      return Pattern.compile(config.value(key).orElse(""));
    } catch (PatternSyntaxException e) {
      throw config.find(key).orElseThrow().wrong(e.getDescription());
    }
  }
}
