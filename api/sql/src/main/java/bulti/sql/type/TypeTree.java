package bulti.sql.type;

/** A schema as {@code printSchema} draws it. */
public final class TypeTree {
  private TypeTree() {}

  /** The tree down to this many levels, or all of it if that is not positive. */
  public static String of(SqlStruct schema, int levels) {
    StringBuilder text = new StringBuilder("root\n");
    parts(schema, " |", levels > 0 ? levels : Integer.MAX_VALUE, text);
    return text.toString();
  }

  private static void parts(SqlType type, String margin, int levels, StringBuilder text) {
    if (levels == 0) {
      return;
    }
    if (type instanceof SqlStruct struct) {
      for (SqlField field : struct.fields()) {
        String note = " (nullable = " + field.nullable() + ")";
        line(escaped(field.name()), field.type(), note, margin, levels, text);
      }
    } else if (type instanceof SqlArray array) {
      String note = " (containsNull = " + array.containsNull() + ")";
      line("element", array.element(), note, margin, levels, text);
    } else if (type instanceof SqlMap map) {
      line("key", map.key(), "", margin, levels, text);
      String note = " (valueContainsNull = " + map.valueContainsNull() + ")";
      line("value", map.value(), note, margin, levels, text);
    }
  }

  private static void line(
      String name, SqlType type, String note, String margin, int levels, StringBuilder text) {
    text.append(margin).append("-- ").append(name).append(": ").append(type.typeName());
    text.append(note).append('\n');
    parts(type, margin + "    |", levels - 1, text);
  }

  /** The text with control characters spelled out, so that it stays on its line. */
  public static String escaped(String text) {
    return text.replace("\n", "\\n")
        .replace("\r", "\\r")
        .replace("\t", "\\t")
        .replace("\f", "\\f")
        .replace("\b", "\\b")
        .replace("\013", "\\v")
        .replace("\007", "\\a");
  }
}
