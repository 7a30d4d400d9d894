package dev.clove.cli;

import dev.clove.DeviceInfo;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a command's results go: lines of text as they come, or one JSON object at the end. */
final class Report {
  private final PrintStream out;
  private final PrintStream err;
  private final boolean json;
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
  private @Nullable String lastLine;

  Report(PrintStream out, PrintStream err, boolean json) {
    this.out = out;
    this.err = err;
    this.json = json;
    fields.put("device", null);
  }

  /** A line of the result, unless JSON was asked for. */
  void line(String text) {
    if (!json) {
      out.println(text);
    }
  }

  /** The line that ends the text, even after the message of a failure. */
  void lastLine(String text) {
    lastLine = text;
  }

  /** A field of the JSON object: a string, number, boolean, list or map. */
  void field(String name, Object value) {
    fields.put(name, value);
  }

  void device(DeviceInfo device) {
    field("device", device.id());
    field("device_name", device.name());
  }

  /** A line on standard error. */
  void note(String text) {
    err.println(text);
  }

  /** What a kernel prints is a result, but must not break the JSON. */
  void kernelOutput(String text) {
    (json ? err : out).print(text);
  }

  void finish() {
    if (json) {
      out.println(Json.of(fields));
    } else if (lastLine != null) {
      out.println(lastLine);
    }
    out.flush();
    err.flush();
  }
}
