package dev.clove.imaging;

import dev.clove.imaging.model.Operation;
import dev.clove.imaging.operations.Registry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a built-in operation is called, does and takes. */
public final class OperationInfo {
  /**
   * A setting of an operation.
   *
   * @param name as a chain writes it
   * @param accepts its type and range, in words
   * @param standard its default, as a chain writes it
   * @param summary what it means
   */
  public record Property(String name, String accepts, String standard, String summary) {}

  private final Operation operation;

  private OperationInfo(Operation operation) {
    this.operation = operation;
  }

  /** Every operation, in alphabetical order. */
  public static List<OperationInfo> all() {
    return Registry.names().stream().map(OperationInfo::named).toList();
  }

  /**
   * The operation of a name, with or without {@code gegl:}.
   *
   * @throws IllegalArgumentException with the nearest name, if there is none
   */
  public static OperationInfo named(String name) {
    return new OperationInfo(Registry.named(name));
  }

  /** Its name, without {@code gegl:}. */
  public String name() {
    return operation.name();
  }

  /** What it does, in a line. */
  public String summary() {
    return operation.summary();
  }

  /** None for a source, {@code input}, or {@code input} and {@code aux}. */
  public List<String> inputs() {
    return switch (operation.pads()) {
      case NONE -> List.of();
      case INPUT -> List.of("input");
      case INPUT_AND_AUX -> List.of("input", "aux");
    };
  }

  /** Its settings. */
  public List<Property> properties() {
    return operation.properties().stream()
        .map(each -> new Property(each.name(), each.accepts(), each.standardText(), each.summary()))
        .toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OperationInfo info && info.operation == operation;
  }

  @Override
  public int hashCode() {
    return name().hashCode();
  }

  /** Its name. */
  @Override
  public String toString() {
    return name();
  }
}
