package dev.clove.cli.shell;

import dev.clove.CheckException;
import dev.clove.DeviceInfo;
import dev.clove.Finding;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a command's results go: lines of text as they come, or one JSON object at the end. */
public final class Report {
  private final PrintStream out;
  private final PrintStream err;
  private final boolean json;
  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
  private final List<Json.Fields> findings = new ArrayList<>();
  private @Nullable String lastLine;
  private boolean handedOver;

  public Report(PrintStream out, PrintStream err, boolean json) {
    this.out = out;
    this.err = err;
    this.json = json;
    fields.put("device", null);
  }

  /** A line of the result, unless JSON was asked for. */
  public void line(String text) {
    if (!json) {
      out.println(text);
    }
  }

  /** The line that ends the text, even after the message of a failure. */
  public void lastLine(String text) {
    lastLine = text;
  }

  /** A field of the JSON object: a string, number, boolean, list or map. */
  public void field(String name, Object value) {
    fields.put(name, value);
  }

  public void device(DeviceInfo device) {
    device(device.id(), device.name());
    if (FindingFields.isChecker(device)) {
      field("findings", findings);
    }
  }

  /** Names a device of another process. */
  public void device(String id, String name) {
    field("device", id);
    field("device_name", name);
  }

  /** Adds to the JSON's {@code findings}. Their text is the caller's to show. */
  public synchronized void findings(List<Finding> more) {
    more.forEach(finding -> findings.add(FindingFields.of(finding)));
  }

  /** Adds the findings that are behind a failure, if any are. */
  void findingsOf(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof CheckException found) {
        findings(found.findings());
        return;
      }
    }
  }

  /** A line on standard error. */
  public void note(String text) {
    err.println(text);
  }

  /** What a kernel prints is a result, but must not break the JSON. */
  public void kernelOutput(String text) {
    (json ? err : out).print(text);
  }

  /** Standard output for another process of Clove's, whose report replaces this one. */
  public PrintStream handOver() {
    handedOver = true;
    return out;
  }

  public PrintStream notes() {
    return err;
  }

  boolean isHandedOver() {
    return handedOver;
  }

  public void finish() {
    if (json && !handedOver) {
      out.println(Json.of(fields));
    } else if (lastLine != null) {
      out.println(lastLine);
    }
    out.flush();
    err.flush();
  }
}
