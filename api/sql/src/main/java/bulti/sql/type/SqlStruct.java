package bulti.sql.type;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A schema, or a nested row. Its values are {@code Object[]}s with an element for each field. */
public record SqlStruct(List<SqlField> fields) implements SqlType {
  public SqlStruct {
    fields = List.copyOf(fields);
  }

  public static SqlStruct of(SqlField... fields) {
    return new SqlStruct(List.of(fields));
  }

  public int size() {
    return fields.size();
  }

  public SqlField field(int index) {
    return fields.get(index);
  }

  public List<String> names() {
    return fields.stream().map(SqlField::name).toList();
  }

  public List<SqlType> types() {
    return fields.stream().map(SqlField::type).toList();
  }

  /** Such as {@code id INT,name STRING}. */
  public String toDdl() {
    return fields.stream().map(SqlField::toDdl).collect(Collectors.joining(","));
  }

  @Override
  public String typeName() {
    return "struct";
  }

  @Override
  public String simpleString(int mostFields) {
    StringJoiner text = new StringJoiner(",", "struct<", ">");
    int shown = size() > mostFields ? Math.max(0, mostFields - 1) : size();
    for (SqlField field : fields.subList(0, shown)) {
      text.add(field.name() + ":" + field.type().simpleString(mostFields));
    }
    if (shown < size()) {
      text.add("... " + (size() - shown) + " more fields");
    }
    return text.toString();
  }

  @Override
  public String sql() {
    return fields.stream()
        .map(field -> field.written(": "))
        .collect(Collectors.joining(", ", "STRUCT<", ">"));
  }

  @Override
  public SqlStruct asNullable() {
    return new SqlStruct(fields.stream().map(SqlField::asNullable).toList());
  }

  @Override
  public boolean isOrderable() {
    return fields.stream().allMatch(field -> field.type().isOrderable());
  }
}
