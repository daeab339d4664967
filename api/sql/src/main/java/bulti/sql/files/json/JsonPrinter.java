package bulti.sql.files.json;

import bulti.sql.files.format.FileSettings;
import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.RowWriter;
import bulti.sql.files.format.TextValues;
import bulti.sql.type.MapValue;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.Conversion;
import bulti.sql.value.ValueText;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Writes rows as JSON objects. Safe for any thread. */
final class JsonPrinter implements Conversion {
  private static final long serialVersionUID = 1;
  private static final JsonFactory JSON = new JsonFactoryBuilder().rootValueSeparator("").build();

  private final Printer row;
  private final boolean pretty;
  private final boolean onlyAscii;

  /** Writes a value that is not null. */
  @FunctionalInterface
  private interface Printer extends Serializable {
    void print(Object value, JsonGenerator out) throws IOException;

    default void printOrNull(@Nullable Object value, JsonGenerator out) throws IOException {
      if (value == null) {
        out.writeNull();
      } else {
        print(value, out);
      }
    }
  }

  JsonPrinter(FormatOptions options, SqlStruct schema) {
    this.row = printer(schema, options);
    this.pretty = options.flag("pretty", false);
    this.onlyAscii = options.flag("writeNonAsciiCharacterAsCodePoint", false);
  }

  @Override
  public String apply(Object values) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = generator(text)) {
      row.print(values, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  RowWriter writer(Writer text, String lineSeparator) throws IOException {
    JsonGenerator out = generator(text);
    return new RowWriter() {
      @Override
      public void write(@Nullable Object[] values) throws IOException {
        row.print(values, out);
        out.writeRaw(lineSeparator);
      }

      @Override
      public void close() throws IOException {
        out.close();
      }
    };
  }

  private JsonGenerator generator(Writer text) throws IOException {
    JsonGenerator out = JSON.createGenerator(text);
    out.configure(JsonWriteFeature.ESCAPE_NON_ASCII.mappedFeature(), onlyAscii);
    return pretty
        ? out.setPrettyPrinter(
            new DefaultPrettyPrinter(Separators.createDefaultInstance().withRootSeparator("")))
        : out;
  }

  private static Printer printer(SqlType type, FormatOptions options) {
    if (type instanceof SqlStruct struct) {
      return struct(struct, options);
    } else if (type instanceof SqlArray array) {
      return array(printer(array.element(), options));
    } else if (type instanceof SqlMap map) {
      return map(ValueText.of(map.key(), options.zone()), printer(map.value(), options));
    } else if (type.isDateTime()) {
      Conversion text = TextValues.writing(options, type);
      return (value, out) -> out.writeString((String) text.apply(value));
    }
    return JsonPrinter::scalar;
  }

  private static void scalar(Object value, JsonGenerator out) throws IOException {
    if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Double number) {
      out.writeNumber(number.doubleValue());
    } else if (value instanceof Float number) {
      out.writeNumber(number.floatValue());
    } else if (value instanceof BigDecimal number) {
      out.writeNumber(number);
    } else if (value instanceof Number number) {
      out.writeNumber(number.longValue());
    } else if (value instanceof Boolean truth) {
      out.writeBoolean(truth);
    } else {
      out.writeBinary((byte[]) value);
    }
  }

  private static Printer struct(SqlStruct struct, FormatOptions options) {
    boolean skipsNulls = options.flag("ignoreNullFields", FileSettings.JSON_IGNORE_NULL_FIELDS);
    String[] names = struct.names().toArray(String[]::new);
    Printer[] fields =
        struct.types().stream().map(type -> printer(type, options)).toArray(Printer[]::new);
    return (value, out) -> {
      @Nullable Object[] values = (Object[]) value;
      out.writeStartObject();
      for (int i = 0; i < fields.length; i++) {
        if (values[i] != null || !skipsNulls) {
          out.writeFieldName(names[i]);
          fields[i].printOrNull(values[i], out);
        }
      }
      out.writeEndObject();
    };
  }

  private static Printer array(Printer elements) {
    return (value, out) -> {
      out.writeStartArray();
      for (Object element : (Object[]) value) {
        elements.printOrNull(element, out);
      }
      out.writeEndArray();
    };
  }

  private static Printer map(Conversion keys, Printer values) {
    return (value, out) -> {
      MapValue entries = (MapValue) value;
      out.writeStartObject();
      for (int i = 0; i < entries.size(); i++) {
        out.writeFieldName((String) keys.apply(entries.keys()[i]));
        values.printOrNull(entries.values()[i], out);
      }
      out.writeEndObject();
    };
  }
}
