package dev.clove.imaging.engine;

import dev.clove.Buffer;
import dev.clove.Device;
import dev.clove.imaging.Colour;
import dev.clove.imaging.model.Call;
import java.util.Arrays;
import java.util.IdentityHashMap;

/** Turns the arguments of calls into those of kernels, and owns the tables among them. */
final class Arguments implements AutoCloseable {
  private final Device device;
  private final IdentityHashMap<Object, Buffer> tables = new IdentityHashMap<>();

  Arguments(Device device) {
    this.device = device;
  }

  /** An {@code Integer}, {@code Long} or {@code Float}. */
  static Object scalar(Object value) {
    return switch (value) {
      case Boolean flag -> flag ? 1 : 0;
      case Enum<?> constant -> constant.ordinal();
      case Double number -> number.floatValue();
      case Integer _, Long _, Float _ -> value;
      default ->
          throw new IllegalArgumentException(
              "a kernel cannot take a " + value.getClass().getSimpleName());
    };
  }

  Object of(Object value) {
    return switch (value) {
      case Call.Constant(Object constant) -> scalar(constant);
      case Colour color -> new float[] {color.red(), color.green(), color.blue(), color.alpha()};
      case float[] table ->
          tables.computeIfAbsent(
              table, _ -> device.buffer(Arrays.copyOf(table, Math.max(1, table.length))));
      case int[] table ->
          tables.computeIfAbsent(
              table, _ -> device.buffer(Arrays.copyOf(table, Math.max(1, table.length))));
      default -> scalar(value);
    };
  }

  @Override
  public void close() {
    tables.values().forEach(Buffer::close);
  }
}
