package dev.clove.cli.image;

import dev.clove.cli.shell.Json;
import dev.clove.cli.shell.Report;
import dev.clove.imaging.OperationInfo;
import java.util.List;

/** {@code clove image --list} and {@code --describe}. */
final class OperationHelp {
  private OperationHelp() {}

  static void list(Report report) {
    List<OperationInfo> all = OperationInfo.all();
    all.forEach(
        operation -> report.line("%-21s%s".formatted(operation.name(), operation.summary())));
    report.field("operations", all.stream().map(OperationHelp::fields).toList());
  }

  static void describe(OperationInfo operation, Report report) {
    report.line(operation.name() + ": " + operation.summary());
    report.line(
        "Inputs: "
            + (operation.inputs().isEmpty() ? "none" : String.join(", ", operation.inputs())));
    for (OperationInfo.Property property : operation.properties()) {
      report.line(
          "  %-27s %s (%s)"
              .formatted(
                  property.name() + "=" + property.standard(),
                  property.summary(),
                  property.accepts()));
    }
    fields(operation).values().forEach(report::field);
  }

  private static Json.Fields fields(OperationInfo operation) {
    return new Json.Fields()
        .with("name", operation.name())
        .with("summary", operation.summary())
        .with("inputs", operation.inputs())
        .with("properties", operation.properties().stream().map(OperationHelp::fields).toList());
  }

  private static Json.Fields fields(OperationInfo.Property property) {
    return new Json.Fields()
        .with("name", property.name())
        .with("accepts", property.accepts())
        .with("default", property.standard())
        .with("summary", property.summary());
  }
}
