package bulti.sql.type;

/** Its values are {@code Object[]}s. */
public record SqlArray(SqlType element, boolean containsNull) implements SqlType {
  @Override
  public String typeName() {
    return "array";
  }

  @Override
  public String simpleString(int mostFields) {
    return "array<" + element.simpleString(mostFields) + ">";
  }

  @Override
  public String sql() {
    return "ARRAY<" + element.sql() + ">";
  }

  @Override
  public SqlArray asNullable() {
    return new SqlArray(element.asNullable(), true);
  }

  @Override
  public boolean isOrderable() {
    return element.isOrderable();
  }
}
