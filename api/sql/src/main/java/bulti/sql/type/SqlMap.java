package bulti.sql.type;

/** Its values are {@link MapValue}s. */
public record SqlMap(SqlType key, SqlType value, boolean valueContainsNull) implements SqlType {
  @Override
  public String typeName() {
    return "map";
  }

  @Override
  public String simpleString(int mostFields) {
    return "map<" + key.simpleString(mostFields) + "," + value.simpleString(mostFields) + ">";
  }

  @Override
  public String sql() {
    return "MAP<" + key.sql() + ", " + value.sql() + ">";
  }

  @Override
  public SqlMap asNullable() {
    return new SqlMap(key.asNullable(), value.asNullable(), true);
  }

  @Override
  public boolean isOrderable() {
    return false;
  }
}
