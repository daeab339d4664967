package bulti.api.sql;

import bulti.sql.setting.SqlOptions;
import bulti.sql.type.Primitive;
import bulti.sql.type.SqlType;

/** A function's parameter that takes a column of any type, as a row would hold it. */
public enum AnyMapping implements ValueMapping {
  INSTANCE;

  @Override
  public SqlType type() {
    return Primitive.NULL;
  }

  @Override
  public Translation writer(String path) {
    throw new IllegalStateException("A parameter is only read.");
  }

  @Override
  public Translation reader(SqlType actual, String path, SqlOptions options) {
    return RowMappings.inFunctions(options.javaTime()).of(actual).reader(actual, path, options);
  }
}
