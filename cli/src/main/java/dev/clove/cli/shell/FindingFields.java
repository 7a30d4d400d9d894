package dev.clove.cli.shell;

import dev.clove.DeviceInfo;
import dev.clove.Diagnostic;
import dev.clove.Finding;
import java.util.Locale;

/** What the {@code check} device finds, as JSON. */
public final class FindingFields {
  private FindingFields() {}

  public static boolean isChecker(DeviceInfo device) {
    return device.id().equals("check");
  }

  static Json.Fields of(Finding finding) {
    return with(
            new Json.Fields().with("kind", finding.kind().name().toLowerCase(Locale.ROOT)),
            finding.diagnostic())
        .with("kernel", finding.kernel())
        .with("variable", finding.variable())
        .with("work_item", finding.workItem())
        .with("count", finding.count())
        .with(
            "notes", finding.notes().stream().map(note -> with(new Json.Fields(), note)).toList());
  }

  private static Json.Fields with(Json.Fields fields, Diagnostic place) {
    return fields
        .with("file", place.file())
        .with("line", place.line())
        .with("column", place.column())
        .with("source", place.lineText())
        .with("message", place.message());
  }
}
