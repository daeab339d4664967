package bulti.sql.files.json;

import bulti.sql.files.format.MalformedRecords;
import bulti.sql.files.format.TextValues;
import bulti.sql.type.MapValue;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlField;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import bulti.sql.value.DateTimes;
import bulti.sql.value.Decimals;
import com.fasterxml.jackson.core.Base64Variants;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON values as the types of a schema. A value that does not fit marks its record as
 * malformed and is null, and so is an array or map that holds it; a struct keeps its other fields.
 */
final class JsonValues {
  private static final Object MISFIT = new Object();
  private static final Map<String, Double> NAMED_NUMBERS =
      Map.of(
          "NaN", Double.NaN,
          "Infinity", Double.POSITIVE_INFINITY,
          "+Infinity", Double.POSITIVE_INFINITY,
          "+INF", Double.POSITIVE_INFINITY,
          "-Infinity", Double.NEGATIVE_INFINITY,
          "-INF", Double.NEGATIVE_INFINITY);

  private final JsonRecord record;
  private final JsonFactory factory;
  private final TextValues spellings;
  private final boolean verbatim;

  /** How to read one type. The types are walked once, and not for each value. */
  static final class Target {
    final SqlType type;

    /** Where the value goes in the row or struct around it, if it is wanted there. */
    final int slot;

    final Map<String, Target> fields = new HashMap<>();
    final @Nullable Target element;

    Target(SqlType type, int slot) {
      this.type = type;
      this.slot = slot;
      if (type instanceof SqlStruct struct) {
        for (int i = 0; i < struct.size(); i++) {
          add(struct.field(i), i);
        }
      }
      SqlType inner =
          type instanceof SqlArray array
              ? array.element()
              : type instanceof SqlMap map ? map.value() : null;
      this.element = inner == null ? null : new Target(inner, 0);
    }

    /** Jackson interns names, so a lookup ends at the test for identity. */
    void add(SqlField field, int fieldSlot) {
      fields.put(field.name().intern(), new Target(field.type(), fieldSlot));
    }
  }

  /** If {@code verbatim}, a value that is read as a string keeps its spelling and its spaces. */
  JsonValues(JsonRecord record, JsonFactory factory, TextValues spellings, boolean verbatim) {
    this.record = record;
    this.factory = factory;
    this.spellings = spellings;
    this.verbatim = verbatim;
  }

  /** Reads the object at which the parser stands into {@code values}. */
  void readFields(JsonParser parser, Target struct, @Nullable Object[] values) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      Target field = struct.fields.get(name);
      parser.nextToken();
      if (field == null) {
        parser.skipChildren();
      } else {
        Object value = read(parser, field);
        if (value != MISFIT && field.slot >= 0) {
          values[field.slot] = value;
        }
      }
    }
  }

  private @Nullable Object read(JsonParser parser, Target target) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return null;
    }
    Object value;
    if (target.type instanceof Primitive primitive) {
      value = primitive(parser, token, primitive);
    } else if (target.type instanceof SqlDecimal decimal) {
      value = decimal(parser, token, decimal);
    } else {
      value = nested(parser, token, target);
    }
    if (value != null) {
      return value;
    }
    JsonStreamContext around = parser.getParsingContext();
    record.note(
        parser,
        "at "
            + (token.isStructStart() ? around.getParent() : around).pathAsPointer()
            + ", "
            + MalformedRecords.misfit(parser.getText(), target.type));
    parser.skipChildren();
    return MISFIT;
  }

  // Each of the following gives null, and reads nothing, if the value is not of the type.

  private @Nullable Object primitive(JsonParser parser, JsonToken token, Primitive type)
      throws IOException {
    boolean isString = token == JsonToken.VALUE_STRING;
    return switch (type) {
      case STRING -> isString ? parser.getText() : text(parser, token);
      case LONG -> isLong(parser, token) ? Long.valueOf(parser.getLongValue()) : null;
      case INTEGER, SHORT, BYTE ->
          isLong(parser, token) ? narrow(parser.getLongValue(), type) : null;
      case DOUBLE -> token.isNumeric() ? Double.valueOf(parser.getDoubleValue()) : named(parser);
      case FLOAT -> {
        if (token.isNumeric()) {
          yield parser.getFloatValue();
        }
        Double named = named(parser);
        yield named == null ? null : Float.valueOf(named.floatValue());
      }
      case BOOLEAN -> token.isBoolean() ? Boolean.valueOf(token == JsonToken.VALUE_TRUE) : null;
      case BINARY -> isString ? bytes(parser.getText()) : null;
      case TIMESTAMP ->
          isString ? spellings.dateTime(parser.getText(), type) : seconds(parser, token);
      case DATE, TIMESTAMP_NTZ -> isString ? spellings.dateTime(parser.getText(), type) : null;
      case NULL -> null;
    };
  }

  private @Nullable BigDecimal decimal(JsonParser parser, JsonToken token, SqlDecimal type)
      throws IOException {
    if (token == JsonToken.VALUE_STRING) {
      return spellings.decimal(parser.getText(), type);
    }
    return token.isNumeric() && !parser.isNaN()
        ? Decimals.fit(parser.getDecimalValue(), type)
        : null;
  }

  private @Nullable Object nested(JsonParser parser, JsonToken token, Target target)
      throws IOException {
    if (token
        != (target.type instanceof SqlArray ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
      return null;
    } else if (target.element == null) {
      @Nullable Object[] values = new Object[((SqlStruct) target.type).size()];
      readFields(parser, target, values);
      return values;
    } else if (token == JsonToken.START_ARRAY) {
      List<@Nullable Object> elements = new ArrayList<>();
      boolean fits = true;
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        Object element = read(parser, target.element);
        fits &= element != MISFIT;
        elements.add(element);
      }
      return fits ? elements.toArray() : MISFIT;
    }
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      entries.put(key, read(parser, target.element));
    }
    return entries.containsValue(MISFIT)
        ? MISFIT
        : new MapValue(entries.keySet().toArray(), entries.values().toArray());
  }

  private String text(JsonParser parser, JsonToken token) throws IOException {
    if (verbatim) {
      return token.isStructStart() ? record.source(parser) : parser.getText();
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = factory.createGenerator(text)) {
      copy.copyCurrentStructure(parser);
    }
    return text.toString();
  }

  private static boolean isLong(JsonParser parser, JsonToken token) throws IOException {
    return token == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
  }

  private static @Nullable Object narrow(long number, Primitive type) {
    if (type == Primitive.INTEGER) {
      return number == (int) number ? Integer.valueOf((int) number) : null;
    } else if (type == Primitive.SHORT) {
      return number == (short) number ? Short.valueOf((short) number) : null;
    }
    return number == (byte) number ? Byte.valueOf((byte) number) : null;
  }

  private static @Nullable Double named(JsonParser parser) throws IOException {
    return parser.hasToken(JsonToken.VALUE_STRING) ? NAMED_NUMBERS.get(parser.getText()) : null;
  }

  private static @Nullable Long seconds(JsonParser parser, JsonToken token) throws IOException {
    long most = Long.MAX_VALUE / DateTimes.MICROS_PER_SECOND;
    return isLong(parser, token) && parser.getLongValue() <= most && parser.getLongValue() >= -most
        ? Long.valueOf(parser.getLongValue() * DateTimes.MICROS_PER_SECOND)
        : null;
  }

  private static @Nullable Object bytes(String text) {
    try {
      return text.isEmpty() ? new byte[0] : Base64Variants.getDefaultVariant().decode(text);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}
