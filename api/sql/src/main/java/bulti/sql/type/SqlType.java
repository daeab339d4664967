package bulti.sql.type;

import java.io.Serializable;
import java.util.Locale;

/** The type of a column. Each kind says what class its values have inside the engine. */
public sealed interface SqlType extends Serializable
    permits Primitive, SqlDecimal, SqlArray, SqlMap, SqlStruct {
  /** The name in JSON and in a schema's tree, such as {@code integer} or {@code array}. */
  String typeName();

  /** Such as {@code array<int>}, with no more than this many fields of any struct. */
  String simpleString(int mostFields);

  default String simpleString() {
    return simpleString(25);
  }

  default String catalogString() {
    return simpleString(Integer.MAX_VALUE);
  }

  /** Such as {@code ARRAY<INT>}. */
  default String sql() {
    return catalogString().toUpperCase(Locale.ROOT);
  }

  /** This type, with nulls allowed in all its parts. */
  default SqlType asNullable() {
    return this;
  }

  default boolean isIntegral() {
    return this == Primitive.BYTE
        || this == Primitive.SHORT
        || this == Primitive.INTEGER
        || this == Primitive.LONG;
  }

  default boolean isFloating() {
    return this == Primitive.FLOAT || this == Primitive.DOUBLE;
  }

  default boolean isNumeric() {
    return isIntegral() || isFloating() || this instanceof SqlDecimal;
  }

  default boolean isDateTime() {
    return this == Primitive.DATE || this == Primitive.TIMESTAMP || this == Primitive.TIMESTAMP_NTZ;
  }

  default boolean isNested() {
    return !(this instanceof Primitive || this instanceof SqlDecimal);
  }

  /** Whether values can be compared, which those that hold a map cannot. */
  default boolean isOrderable() {
    return true;
  }
}
