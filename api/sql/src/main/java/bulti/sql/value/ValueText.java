package bulti.sql.value;

import bulti.sql.type.MapValue;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlArray;
import bulti.sql.type.SqlMap;
import bulti.sql.type.SqlStruct;
import bulti.sql.type.SqlType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Values as text: as a cast gives it, as {@code show} prints it, and in a column's name. */
public final class ValueText {
  private ValueText() {}

  /** The cast to a string. */
  public static Conversion of(SqlType type, ZoneId zone) {
    return value -> text(value, type, zone, false);
  }

  /** A cell of {@code show}'s table. */
  public static String shown(@Nullable Object value, SqlType type, ZoneId zone) {
    return text(value, type, zone, true);
  }

  /** A constant, as it stands in the name of a column that is made from it. */
  public static String literal(@Nullable Object value, SqlType type, ZoneId zone) {
    if (value == null) {
      return "NULL";
    } else if (type.isDateTime()) {
      return type.sql() + " '" + text(value, type, zone, false) + "'";
    } else if (value instanceof byte[] bytes) {
      return "X'" + HexFormat.of().withUpperCase().formatHex(bytes) + "'";
    } else if (type instanceof SqlArray array) {
      return Arrays.stream((Object[]) value)
          .map(element -> literal(element, array.element(), zone))
          .collect(Collectors.joining(", ", "ARRAY(", ")"));
    }
    return value instanceof BigDecimal ? value.toString() : text(value, type, zone, false);
  }

  private static String text(@Nullable Object value, SqlType type, ZoneId zone, boolean shown) {
    if (value == null) {
      return shown ? "NULL" : "null";
    } else if (type == Primitive.DATE) {
      return DateTimes.formatDate((Integer) value);
    } else if (type.isDateTime()) {
      return DateTimes.formatTimestamp((Long) value, DateTimes.zoneOf(type, zone));
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof byte[] bytes) {
      return shown
          ? "[" + HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes) + "]"
          : new String(bytes, StandardCharsets.UTF_8);
    }
    return type.isNested() ? nested(value, type, zone, shown) : value.toString();
  }

  private static String nested(Object value, SqlType type, ZoneId zone, boolean shown) {
    StringJoiner parts =
        type instanceof SqlArray
            ? new StringJoiner(", ", "[", "]")
            : new StringJoiner(", ", "{", "}");
    if (type instanceof SqlMap map) {
      MapValue entries = (MapValue) value;
      for (int i = 0; i < entries.size(); i++) {
        parts.add(
            text(entries.keys()[i], map.key(), zone, shown)
                + " -> "
                + text(entries.values()[i], map.value(), zone, shown));
      }
    } else {
      Object[] values = (Object[]) value;
      for (int i = 0; i < values.length; i++) {
        SqlType part =
            type instanceof SqlArray array ? array.element() : ((SqlStruct) type).field(i).type();
        parts.add(text(values[i], part, zone, shown));
      }
    }
    return parts.toString();
  }
}
