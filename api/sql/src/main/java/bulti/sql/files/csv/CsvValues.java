package bulti.sql.files.csv;

import bulti.sql.files.format.FormatOptions;
import bulti.sql.files.format.TextValues;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlDecimal;
import bulti.sql.type.SqlType;
import com.fasterxml.jackson.core.io.NumberInput;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Reads fields as values. */
record CsvValues(
    String nullValue, String nan, String infinity, String negativeInfinity, TextValues spellings)
    implements Serializable {
  static CsvValues of(FormatOptions options) {
    return new CsvValues(
        options.text("nullValue", ""),
        options.text("nanValue", "NaN"),
        options.text("positiveInf", "Inf"),
        options.text("negativeInf", "-Inf"),
        new TextValues(options));
  }

  /** The field's value, or null if it does not have the type. */
  @Nullable Object parse(String field, SqlType type) {
    if (type instanceof SqlDecimal decimal) {
      return spellings.decimal(field, decimal);
    }
    try {
      return switch ((Primitive) type) {
        case STRING -> field;
        case INTEGER -> Integer.valueOf(field);
        case LONG -> Long.valueOf(field);
        case SHORT -> Short.valueOf(field);
        case BYTE -> Byte.valueOf(field);
        case DOUBLE -> {
          Double named = named(field);
          yield named == null ? NumberInput.parseDouble(field, true) : named;
        }
        case FLOAT -> {
          Double named = named(field);
          yield named == null ? NumberInput.parseFloat(field, true) : named.floatValue();
        }
        case BOOLEAN -> truth(field);
        case BINARY -> field.getBytes(StandardCharsets.UTF_8);
        case DATE, TIMESTAMP, TIMESTAMP_NTZ -> spellings.dateTime(field, type);
        case NULL -> null;
      };
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private @Nullable Double named(String field) {
    if (field.equals(nan)) {
      return Double.NaN;
    } else if (field.equals(infinity)) {
      return Double.POSITIVE_INFINITY;
    }
    return field.equals(negativeInfinity) ? Double.valueOf(Double.NEGATIVE_INFINITY) : null;
  }

  private static @Nullable Boolean truth(String field) {
    boolean isTrue = field.equalsIgnoreCase("true");
    return (isTrue || field.equalsIgnoreCase("false")) ? Boolean.valueOf(isTrue) : null;
  }
}
