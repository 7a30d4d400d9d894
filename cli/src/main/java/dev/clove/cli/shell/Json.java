package dev.clove.cli.shell;

import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/** Writes JSON on one line. Jackson is loaded only when that is called for. */
public final class Json {
  private Json() {}

  /** An object under construction, which keeps the order of its fields. */
  public record Fields(Map<String, Object> values) {
    public Fields() {
      this(new LinkedHashMap<>());
    }

    public Fields with(String name, Object value) {
      values.put(name, value);
      return this;
    }
  }

  static String of(Object value) {
    var text = new StringWriter();
    JsonFactory factory = JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), text)) {
      write(json, value);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, @Nullable Object value) {
    switch (value) {
      case null -> json.writeNull();
      case Boolean truth -> json.writeBoolean(truth);
      case Number number when !Double.isFinite(number.doubleValue()) -> json.writeNull();
      case Number number -> json.writeNumber(number.toString());
      case Fields fields -> write(json, fields.values());
      case List<?> items -> {
        json.writeStartArray();
        items.forEach(item -> write(json, item));
        json.writeEndArray();
      }
      case Map<?, ?> fields -> {
        json.writeStartObject();
        fields.forEach((name, item) -> write(json.writeName(name.toString()), item));
        json.writeEndObject();
      }
      default -> json.writeString(value.toString());
    }
  }
}
