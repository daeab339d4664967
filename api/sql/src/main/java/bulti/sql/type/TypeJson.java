package bulti.sql.type;

import bulti.sql.error.SqlException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Types as JSON, the form in which Parquet files and Python hold them. */
public final class TypeJson {
  private static final int DEEPEST = 400;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
          .build();
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\(\\s*(\\d{1,9})\\s*,\\s*(-?\\d{1,9})\\s*\\)");

  private TypeJson() {}

  public static String write(SqlType type) {
    return text(type, false);
  }

  public static String pretty(SqlType type) {
    return text(type, true);
  }

  public static SqlType read(String json) {
    try (JsonParser parser = JSON.createParser(json)) {
      parser.nextToken();
      return type(parser);
    } catch (IOException e) {
      throw invalid(String.valueOf(e.getMessage()));
    }
  }

  /** The metadata of a field that has only this comment. */
  public static String commented(String comment) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      out.writeStartObject();
      out.writeStringField("comment", comment);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  static @Nullable String comment(String metadata) {
    try (JsonParser parser = JSON.createParser(metadata)) {
      parser.nextToken();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        if (parser.nextToken() == JsonToken.VALUE_STRING && key.equals("comment")) {
          return parser.getText();
        }
        parser.skipChildren();
      }
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(SqlType type, boolean pretty) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      if (pretty) {
        out.setPrettyPrinter(
            new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")));
      }
      print(type, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void print(SqlType type, JsonGenerator out) throws IOException {
    if (!type.isNested()) {
      out.writeString(type.typeName());
      return;
    }
    out.writeStartObject();
    out.writeStringField("type", type.typeName());
    if (type instanceof SqlArray array) {
      out.writeFieldName("elementType");
      print(array.element(), out);
      out.writeBooleanField("containsNull", array.containsNull());
    } else if (type instanceof SqlMap map) {
      out.writeFieldName("keyType");
      print(map.key(), out);
      out.writeFieldName("valueType");
      print(map.value(), out);
      out.writeBooleanField("valueContainsNull", map.valueContainsNull());
    } else {
      out.writeArrayFieldStart("fields");
      for (SqlField field : ((SqlStruct) type).fields()) {
        print(field, out);
      }
      out.writeEndArray();
    }
    out.writeEndObject();
  }

  private static void print(SqlField field, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeStringField("name", field.name());
    out.writeFieldName("type");
    print(field.type(), out);
    out.writeBooleanField("nullable", field.nullable());
    out.writeFieldName("metadata");
    try (JsonParser metadata = JSON.createParser(field.metadata())) {
      metadata.nextToken();
      out.copyCurrentStructure(metadata);
    }
    out.writeEndObject();
  }

  private static SqlType type(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_STRING) {
      return named(parser.getText());
    }
    String kind = "";
    SqlType key = null;
    SqlType value = null;
    boolean nulls = true;
    List<SqlField> fields = new ArrayList<>();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      switch (name) {
        case "type" -> kind = parser.getText();
        case "keyType" -> key = type(parser);
        case "elementType", "valueType" -> value = type(parser);
        case "containsNull", "valueContainsNull" -> nulls = parser.getBooleanValue();
        case "fields" -> {
          while (parser.nextToken() == JsonToken.START_OBJECT) {
            fields.add(field(parser));
          }
        }
        default -> parser.skipChildren();
      }
    }
    if (kind.equals("struct")) {
      return new SqlStruct(fields);
    } else if (kind.equals("array") && value != null) {
      return new SqlArray(value, nulls);
    } else if (kind.equals("map") && key != null && value != null) {
      return new SqlMap(key, value, nulls);
    }
    throw invalid("'" + kind + "' is not a complete struct, array or map");
  }

  private static SqlField field(JsonParser parser) throws IOException {
    String name = null;
    SqlType type = null;
    boolean nullable = true;
    String metadata = SqlField.NO_METADATA;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      switch (key) {
        case "name" -> name = parser.getText();
        case "type" -> type = type(parser);
        case "nullable" -> nullable = parser.getBooleanValue();
        case "metadata" -> metadata = token == JsonToken.VALUE_NULL ? metadata : copy(parser);
        default -> parser.skipChildren();
      }
    }
    if (name == null || type == null) {
      throw invalid("a field lacks its name or its type");
    }
    return new SqlField(name, type, nullable, metadata);
  }

  private static String copy(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      out.copyCurrentStructure(parser);
    }
    return text.toString();
  }

  private static SqlType named(String name) {
    for (Primitive type : Primitive.values()) {
      if (type.typeName().equals(name)) {
        return type;
      }
    }
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      return new SqlDecimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    return switch (name) {
      case "decimal" -> SqlDecimal.PLAIN;
      case "null" -> Primitive.NULL;
      case "timestamp_ltz" -> Primitive.TIMESTAMP;
      default -> throw SqlException.unsupported("The type " + name);
    };
  }

  private static SqlException invalid(String reason) {
    return new SqlException(
        SqlException.Kind.ILLEGAL_ARGUMENT,
        "INVALID_JSON_DATA_TYPE",
        "The JSON does not describe a type: " + reason + ".");
  }
}
